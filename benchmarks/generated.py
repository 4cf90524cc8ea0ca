"""Made-up lexicons and texts of any size, shaped like real ones: hubs, ambiguous words, and Zipf's law."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, starmap
from pathlib import Path

import numpy as np
import orjson
from tagging import Word, as_conllu, as_saldowsd, senses_of

from graphwsd.lexicons.lexicon import Lemma

LETTERS = [a + b for a in "bdfghjklmnprstv" for b in "aeiouyåäö"]
HAN = [chr(code) for code in range(0x4E00, 0x4E00 + 300)]
ENDINGS = ["n", "r", "rna", "ns"]
SENTENCE = 15
MOST_SENSES = 40  # of the commonest word; rarer ones have fewer


class Language:
    """Sense i hangs below an earlier one. Up to a fifth of the senses belong to a word that an earlier sense has."""

    def __init__(self, senses: int, syllables: list[str] = LETTERS) -> None:
        self.random = random = np.random.default_rng(senses)
        rows = np.arange(senses)
        self.parents, self.others = (rows * random.random((2, senses)) ** 2).astype(int).tolist()
        words = np.where(random.random(senses) < 0.2, (rows * random.random(senses) ** 3).astype(int), rows)
        self.senses_of: dict[str, list[str]] = defaultdict(list)
        self.forms, self.ids = [], []
        for row, word in enumerate(words.tolist()):
            form = _spelt(word + len(syllables), syllables)
            if len(self.senses_of[form]) >= MOST_SENSES / (word + 1) ** 0.25:
                form = _spelt(row + len(syllables), syllables)
            self.forms.append(form)
            self.ids.append(f"{form}..{len(self.senses_of[form]) + 1}")
            self.senses_of[form].append(self.ids[-1])

    def saldo(self) -> Iterator[str]:
        for row, (sense, form) in enumerate(zip(self.ids, self.forms, strict=True)):
            primary = self.ids[self.parents[row]] if row else "PRIM..1"
            secondary = self.ids[self.others[row]] if row % 2 else "PRIM..1"
            yield f"{sense}\t{primary}\t{secondary}\t{form}..nn.1\t{form}\tnn\t-\n"

    def morphology(self) -> Iterator[str]:
        return (f"{form}{ending}\t{form}..nn.1\tnn\t-\n" for form in self.senses_of for ending in ENDINGS)

    def table(self) -> Iterator[str]:
        yield "sense\tlemma\tpos\tgloss\trelated\n"
        for row, (sense, form) in enumerate(zip(self.ids, self.forms, strict=True)):
            yield f"{sense}\t{form}\tn\t{self.forms[self.others[row]]}\t{self.ids[self.parents[row]]}\n"

    def wordnet(self) -> Iterator[str]:
        yield '<LexicalResource><Lexicon id="made-up" language="en" version="1">\n'
        for form, senses in self.senses_of.items():
            listed = "".join(f'<Sense id="{sense}" synset="s-{sense}"/>' for sense in senses)
            yield f'<LexicalEntry id="{form}"><Lemma writtenForm="{form}" partOfSpeech="n"/>{listed}</LexicalEntry>\n'
        for row, sense in enumerate(self.ids):
            gloss = " ".join(self.forms[other] for other in (self.parents[row], self.others[row], row // 7))
            above = f'<SynsetRelation relType="hypernym" target="s-{self.ids[self.parents[row]]}"/>' * (row > 0)
            yield f'<Synset id="s-{sense}" ili="" partOfSpeech="n"><Definition>{gloss}</Definition>{above}</Synset>\n'
        yield "</Lexicon></LexicalResource>\n"

    def sentences(self, tokens: int) -> list[list[Word]]:
        rows = (len(self.ids) ** self.random.random((tokens // SENTENCE, SENTENCE - 1))).astype(int) - 1
        words: dict[int, Word] = {}
        for row in np.unique(rows).tolist():
            form = self.forms[row]
            words[row] = form, [Lemma(form, "nn", f"{form}..nn.1", tuple(self.senses_of[form]), ())]
        return [[*map(words.__getitem__, sentence), (".", [])] for sentence in rows.tolist()]


def in_every_format(sentences: list[list[Word]], space: str = " ") -> dict[str, Iterable[str]]:
    """By file name. Where a format marks one word, it is each sentence's middle one."""
    marked = []
    for number, words in enumerate(sentences):
        before, after = (space.join(form for form, _ in part) for part in (words[:7], words[8:]))
        marked.append((number, before + space, words[7][0], space + after))
    records = [
        {"id": n, "text": left + word + right, "start": len(left), "stop": len(left + word), "lemma": word}
        for n, left, word, right in marked
    ]
    target = marked[0][2]
    heads = (f'<instance id="{n}">{left}<head>{target}</head>{right}</instance>\n' for n, left, _, right in marked)
    tags = (
        f"<{target}.n.{n}><TargetSentence>{left}{target}{right}</TargetSentence></{target}.n.{n}>\n"
        for n, left, _, right in marked
    )
    return {
        "text.txt": (f"{left.capitalize()}{word}{right}\n" for _, left, word, right in marked),
        "jsonl.jsonl": (orjson.dumps(record).decode() + "\n" for record in records),
        "csv.tsv": ["left\tkeyword\tright\n", *("\t".join(map(str, cells)) + "\n" for _, *cells in marked)],
        "conllu.conllu": map(as_conllu, sentences),
        "saldowsd.saldowsd": map(as_saldowsd, sentences),
        "sparv.xml": chain(["<text>\n"], map(_as_sparv, sentences), ["</text>\n"]),
        "raganato.xml": chain(
            ["<corpus><text>\n"], starmap(_as_raganato, enumerate(sentences)), ["</text></corpus>\n"]
        ),
        "clp2010.xml": [f'<lexelt item="{target}">\n', *heads, "</lexelt>\n"],
        "semeval2010.xml": [f"<{target}.n.test>", *tags, f"</{target}.n.test>\n"],
    }


def _as_sparv(words: list[Word]) -> str:
    tokens = (f'<token sense="{"|".join(["", *senses_of(lemmas), ""])}">{form}</token>\n' for form, lemmas in words)
    return f"<sentence>\n{''.join(tokens)}</sentence>\n"


def _as_raganato(number: int, words: list[Word]) -> str:
    tokens = (
        f'<instance id="{number}.{at}" lemma="{form}" pos="NOUN">{form}</instance>\n'
        if at % 3 == 0
        else f'<wf lemma="{form}" pos="NOUN">{form}</wf>\n'
        for at, (form, _) in enumerate(words)
    )
    return f"<sentence>\n{''.join(tokens)}</sentence>\n"


def instances(language: Language, words: int, each: int) -> Iterator[str]:
    """Contexts for induction, in JSON Lines: `each` for each of `words` words."""
    targets = list(language.senses_of)[-words:]
    for number, sentence in enumerate(language.sentences(words * each * SENTENCE)):
        lemma = targets[number % words]
        text = " ".join([lemma, *(form for form, _ in sentence)])
        yield orjson.dumps({"id": number, "text": text, "start": 0, "stop": len(lemma), "lemma": lemma}).decode() + "\n"


def save(file: Path, pieces: Iterable[str]) -> Path:
    with file.open("w", encoding="utf-8") as output:
        output.writelines(pieces)
    return file


def _spelt(number: int, syllables: list[str]) -> str:
    word = ""
    while number:
        number, digit = divmod(number, len(syllables))
        word += syllables[digit]
    return word
