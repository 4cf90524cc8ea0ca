"""Building a `Dictionary` from a lexicon."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from string import digits, punctuation
from unicodedata import normalize

import numpy as np
from numpy.typing import NDArray

from graphwsd.base.garbage import collector_paused
from graphwsd.base.kernels import Records, as_array, interpreted, kernel
from graphwsd.base.languages import base_language
from graphwsd.lexicons.lexicon import Lemma, Lexicon
from graphwsd.text import dictionary, grammar
from graphwsd.text.dictionary import (
    CAPITALS,
    FORM,
    LEMGRAM,
    PART,
    POS,
    PREFIX,
    SENSE,
    SMALL,
    TITLE,
    WHOLE,
    Dictionary,
    Hashes,
    hashes_of,
    keys_of,
    sieve_of,
    slots_of,
    spread,
)
from graphwsd.text.function_words import function_words, weighed
from graphwsd.text.grid import PASSAGE
from graphwsd.text.letters import ZERO, letter_table
from graphwsd.text.tokens import extended, tokens_of

_SMALL_LEXICON = 2000  # forms: below this, numba would take longer to load than it saves
_CLOSED_CLASS = 30.0  # a preposition or pronoun is this much commoner than its place in a lexicon suggests
_WITHOUT_PARTICLE = 0.1  # 科学 alone is "science" far more often than it is short for 科学的, "scientific"
_MOST_READINGS = 1 << 8
_COMPOUNDING = {"sv", "da", "nb", "nn", "no", "de", "nl", "is", "fi"}  # languages that write compounds as one word

Logarithms = NDArray[np.floating]


@collector_paused()
def build_dictionary(
    lexicon: Lexicon, lemma_priors: Logarithms, sense_priors: Logarithms, other_words: Sequence[Lemma] = ()
) -> Dictionary:
    """The priors say how common each lemma is, and each sense of each. `other_words` are only context."""
    entries = [*lexicon.lemmas, *other_words]
    with interpreted(sum(1 + len(lemma.inflections) for lemma in entries) < _SMALL_LEXICON):
        return _Indexer(lexicon, entries, lemma_priors, sense_priors).dictionary()


class _Indexer:
    def __init__(
        self, lexicon: Lexicon, entries: list[Lemma], lemma_priors: Logarithms, sense_priors: Logarithms
    ) -> None:
        self.lexicon, self.entries, self.language = lexicon, entries, base_language(lexicon.language)
        self.letters = letter_table(self.language)
        self.pos = {name: at for at, name in enumerate(sorted({lemma.pos.lower() for lemma in entries}))}
        self.classes = np.array([grammar.CLASS_OF.get(x.pos.lower(), grammar.ANY) for x in entries])
        self.lemmas, self.choices = self._lemmas_and_choices(lemma_priors, sense_priors)
        self.readings: list[Records] = []
        self.slots: list[Records] = []
        self.rare_keys: list[Hashes] = []

    def dictionary(self) -> Dictionary:
        self._add_forms()
        self._add_parts()
        self._add_names()
        sieve = sieve_of(np.concatenate(self.rare_keys))
        readings = np.concatenate(self.readings).view(dictionary.READING)
        return Dictionary(self.letters, spread(self.slots), readings, self.lemmas, self.choices, sieve)

    def _lemmas_and_choices(self, lemma_priors: Logarithms, sense_priors: Logarithms) -> tuple[Records, Records]:
        """Lemmas of one spelling and part of speech share one ranking, and divide their commonness by it."""
        entries, rows = self.entries, self.lexicon.sense_rows
        lemmas = np.zeros(len(entries), dictionary.LEMMA)
        sizes = np.array([len(lemma.senses) for lemma in entries])
        lemmas["last"] = np.cumsum(sizes)
        lemmas["first"] = lemmas["last"] - sizes
        lemmas["spelling"] = np.unique(self._hashes([lemma.form for lemma in entries]), return_inverse=True)[1]
        lemmas["pos"] = [self.pos[lemma.pos.lower()] for lemma in entries]
        closed = np.isin(self.classes, grammar.CLOSED)
        lemmas["content"] = (self.classes <= grammar.ADV) | (self.classes == grammar.ANY)

        choices = np.zeros(sizes.sum(), dictionary.CHOICE)
        choices["sense"] = [rows[sense] for lemma in entries for sense in lemma.senses]
        choices["lemma"] = owner = np.repeat(np.arange(len(entries)), sizes)
        group = np.unique(lemmas["spelling"] * np.int64(len(self.pos)) + lemmas["pos"], return_inverse=True)[1]
        _, pair, holders = np.unique(
            group[owner] * len(rows) + choices["sense"], return_inverse=True, return_counts=True
        )
        scores = sense_priors.astype(float) - np.log(holders[pair])
        of_lemma, of_group = _log_sums(scores, owner, len(entries)), _log_sums(scores, group[owner], len(entries))
        commonness = _log_sums(lemma_priors.astype(float), group[: len(lemma_priors)], len(entries))
        choices["prior"] = scores - of_lemma[owner]
        log_weight = commonness[group] + of_lemma - of_group[group] + closed * math.log(_CLOSED_CLASS)
        lemmas["weight"] = np.exp(log_weight.clip(-50, 50))
        choices["overall"] = choices["prior"] + np.log(lemmas["weight"])[owner]
        return lemmas, choices

    def _add_forms(self) -> None:
        entries, listed = self.entries, function_words(self.language)
        rows = [
            (form, at, grammar.inflected_tag(self.language, word_class, form) if place else word_class, not place)
            for at, (lemma, word_class) in enumerate(zip(entries, self.classes.tolist(), strict=True))
            if lemma.pos not in grammar.AFFIXES
            for place, form in enumerate((lemma.form, *lemma.inflections))
        ]
        rows += [(other, *row[1:]) for row in rows if "." in row[0] for other in _other_spellings(row[0])]
        rows += [(form, -1, tag, True) for form, shares in listed.items() for tag in shares]
        forms, lemmas, tags, cited = zip(*rows, strict=True)
        readings = np.zeros(len(rows), dictionary.READING)
        readings["lemma"], readings["tag"], readings["cited"] = lemmas, tags, cited
        readings["case"] = [SMALL if form.islower() else _case(form) for form in forms]
        lemma = readings["lemma"]
        shares = grammar.form_shares(self.language, readings["tag"], readings["cited"])
        if self.language == "zh":
            takes_particle = np.array([any(form[-1:] in "的地" for form in entry.inflections) for entry in entries])
            shares[readings["cited"] & takes_particle[lemma] & (lemma >= 0)] *= _WITHOUT_PARTICLE
        readings["weight"] = self.lemmas["weight"][lemma] * shares
        hashes, only_context = self._hashes(forms), lemma >= len(self.lexicon.lemmas)
        for listing, hashed in zip(listed.values(), self._hashes(list(listed)), strict=True):
            at = np.flatnonzero((hashes == hashed) & ~only_context)
            readings[at] = weighed(readings[at], listing)
        keep = (readings["weight"] > 0) & ~(only_context & np.isin(hashes, hashes[~only_context]))
        slots = self._add_readings(FORM, hashes[keep], readings[keep])

        prefixes, runs = self._runs([form for form in forms if not (form.isascii() and form.isalnum())])
        self.rare_keys.append(keys_of(runs, FORM))
        hidden = [form for form in _not_in_text(forms, lemmas, entries) if form not in listed]
        is_hidden = np.isin(slots["key"], keys_of(self._hashes(hidden), FORM))
        slots["uses"] = WHOLE * ~is_hidden + PREFIX * np.isin(slots["key"], keys_of(prefixes, FORM))
        self._add_slots(prefixes, FORM, uses=PREFIX)

    def _add_parts(self) -> None:
        entries = self.entries
        if any(lemma.compound_forms for lemma in entries):
            parts = [(form, at) for at, lemma in enumerate(entries) for form in lemma.compound_forms]
        else:
            links = ("", "s") if self.language in _COMPOUNDING else ()
            parts = [(lemma.form + link, at) for at, lemma in enumerate(entries) for link in links]
        readings = self._readings_of([at for _, at in parts])
        readings["tag"] = grammar.ANY
        self.rare_keys.append(self._add_readings(PART, self._hashes([form for form, _ in parts]), readings)["key"])

    def _add_names(self) -> None:
        named = _spellings((lemma.lemgram, at) for at, lemma in enumerate(self.entries) if lemma.lemgram)
        self._add_readings(LEMGRAM, self._hashes(list(named), exact=True), self._readings_of(list(named.values())))
        # A sense that several lemmas have is scored as the commonest one's.
        order = np.argsort(self.lemmas["weight"][self.choices["lemma"]], kind="stable")
        ids = [self.lexicon.senses[row].id for row in self.choices["sense"][order].tolist()]
        senses = _spellings(zip(ids, order.tolist(), strict=True))
        self._add_slots(self._hashes(list(senses), exact=True), SENSE, first=list(senses.values()), count=1)
        tags = {tag: number for tag, number in self.pos.items() if tag}
        self._add_slots(self._hashes(list(tags)), POS, first=list(tags.values()))

    def _readings_of(self, lemmas: list[int]) -> Records:
        readings = np.zeros(len(lemmas), dictionary.READING)
        readings["lemma"], readings["tag"] = lemmas, self.classes[lemmas]
        readings["weight"] = self.lemmas["weight"][lemmas]
        return readings

    def _add_readings(self, kind: np.uint64, hashes: Hashes, readings: Records) -> Records:
        """Give each hash a slot with its readings, the commonest first."""
        order = np.lexsort((readings["lemma"], -readings["weight"], hashes))
        order = order[hashes[order] != ZERO]
        unique, firsts, counts = np.unique(hashes[order], return_index=True, return_counts=True)
        firsts += sum(map(len, self.readings))
        self.readings.append(readings[order])
        return self._add_slots(unique, kind, first=firsts, count=counts.clip(max=_MOST_READINGS))

    def _add_slots(self, hashes: Hashes, kind: np.uint64, **fields: object) -> Records:
        self.slots.append(slots_of(hashes, kind, **fields))
        return self.slots[-1]

    def _hashes(self, strings: Sequence[str], *, exact: bool = False) -> Hashes:
        return hashes_of(self.letters, strings, exact=exact)

    def _runs(self, forms: list[str]) -> tuple[Hashes, Hashes]:
        """Of the hashes of the forms' first token, first two and so on: all but the whole, and all but the first."""
        tokens = tokens_of(self.letters, as_array("\n\n".join(forms).encode(errors="replace")))
        hashes, goes_on = np.empty(len(tokens), np.uint64), tokens["gap"] != PASSAGE
        _hash_runs(tokens, hashes)
        return np.unique(hashes[:-1][goes_on[1:]]), np.unique(hashes[goes_on])


def _spellings(ids: Iterable[tuple[str, int]]) -> dict[str, int]:
    """Each id with its accents composed and decomposed. The last of equal ids is kept."""
    return {normalize(form, name): row for name, row in ids for form in ("NFC", "NFD") if "|" not in name}


def _other_spellings(form: str) -> list[str]:
    """An abbreviation such as "t.o.m." is also written "t o m", "t. o. m." and "t.o.m"."""
    *pieces, rest = form.split(".")
    if rest or len(pieces) < 2 or not all(map(str.isalpha, pieces)):
        return []
    return [" ".join(pieces), ". ".join(pieces) + ".", ".".join(pieces)]


def _case(form: str) -> int:
    first = form.partition(" ")[0]
    return CAPITALS if first[1:] != first[1:].lower() else TITLE if first[:1].isupper() else SMALL


def _not_in_text(forms: Sequence[str], lemmas: Sequence[int], entries: list[Lemma]) -> list[str]:
    """Numbers, punctuation, and abbreviations that are also another word before a full stop, such as "jul."."""
    dotted = {form.lower().removesuffix(".") for form in forms if form.endswith(".")}
    senses: dict[str, set[str]] = defaultdict(set)
    for form, lemma in zip(forms, lemmas, strict=True):
        if lemma >= 0 and form.lower().removesuffix(".") in dotted:
            senses[form.lower()].update(entries[lemma].senses)
    clashing = [word + "." for word in dotted if senses[word] - senses[word + "."] and senses[word + "."]]
    return clashing + [form for form in forms if not form.strip(digits + punctuation + "–—")]


def _log_sums(logs: NDArray[np.float64], groups: NDArray[np.integer], size: int) -> NDArray[np.float64]:
    sums = np.full(size, -1e3)
    np.logaddexp.at(sums, groups, logs)
    return sums


@kernel
def _hash_runs(tokens: Records, hashes: Hashes) -> None:
    for at, token in enumerate(tokens):
        hashes[at] = token.hash if token.gap == PASSAGE else extended(hashes[at - 1], tokens, at)
