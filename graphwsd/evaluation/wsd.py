"""Accuracy of disambiguation, and the baselines that a lexicon gives."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from graphwsd.base.errors import GraphwsdError
from graphwsd.lexicons.lexicon import Lemma


class Gold(NamedTuple):
    senses: Sequence[str]
    """Any one of them is right."""
    word: str = ""
    """As `rock.nn` or `rock`, if the file says."""


class SenseScore(NamedTuple):
    """In percent. An instance without an answer is wrong for `accuracy`, and does not count for `precision`."""

    system: str
    accuracy: float
    precision: float
    answered: int
    instances: int


def score_answers(gold: Mapping[str, Gold], answers: Mapping[str, Sequence[str]]) -> SenseScore:
    """Several answers for one instance share its credit."""
    credits = [_credit(given, gold[name]) for name, given in answers.items() if given and name in gold]
    return _score("predicted", credits, len(gold))


def score_baselines(gold: Mapping[str, Gold], lemmas: Iterable[Lemma]) -> list[SenseScore]:
    """Always the first sense, and what a uniformly random sense is expected to score."""
    lemmas_of_sense, spellings = defaultdict(list), defaultdict(list)
    for lemma in lemmas:
        spellings[lemma.form.lower(), lemma.pos].append(lemma)
        for sense in lemma.senses:
            lemmas_of_sense[sense].append(lemma)
    first, random = [], []
    for instance in gold.values():
        # The gold sense shows which of the lexicon's words is meant, whatever tag set the file uses.
        if words := [lemma for sense in instance.senses for lemma in lemmas_of_sense[sense]]:
            word = max(words, key=lambda lemma: _likeness(lemma, instance.word))
            candidates = _candidates(word, spellings[word.form.lower(), word.pos])
            first.append(_credit(candidates[:1], instance))
            random.append(_credit(candidates, instance))
    if not first:
        raise GraphwsdError("the lexicon has none of the gold senses; is it the right one?")
    return [_score("first sense", first, len(gold)), _score("random", random, len(gold))]


def _likeness(lemma: Lemma, word: str) -> tuple[bool, bool]:
    return word == f"{lemma.form}.{lemma.pos}", lemma.form in (word, word.rpartition(".")[0])


def _candidates(word: Lemma, spellings: list[Lemma]) -> list[str]:
    """By rank. WordNet ranks "earth" and "Earth" as one word; SALDO gives each spelling a first sense."""
    if len({lemma.form for lemma in spellings if 1 in lemma.ranks}) > 1:
        spellings = [lemma for lemma in spellings if lemma.form == word.form]
    ranked = sorted(pair for lemma in spellings for pair in zip(lemma.ranks, lemma.senses, strict=True))
    return list(dict.fromkeys(sense for _, sense in ranked))


def _credit(answers: Sequence[str], gold: Gold) -> float:
    return sum(answer in gold.senses for answer in answers) / len(answers)


def _score(system: str, credits: list[float], instances: int) -> SenseScore:
    right = 100 * sum(credits)
    return SenseScore(
        system, round(right / instances, 2), round(right / max(len(credits), 1), 2), len(credits), instances
    )
