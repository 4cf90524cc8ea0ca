"""How well plain text is read: word classes and names, against two treebanks that nothing is learned from.

    python benchmarks/words.py DATA SALDO WORDNET [--errors]

DATA holds sv/ud and en/ud. SALDO and WORDNET are trained lexicons' names or model folders.
"""

import argparse
import zlib
from collections import defaultdict
from pathlib import Path

from treebanks import read_treebank

from graphwsd import Client, Tagger

TREEBANKS = {"sv": "sv/ud/sv_talbanken-ud-dev.conllu.xz", "en": "en/ud/en_ewt-ud-dev.conllu.xz"}
CLASSES = {"NOUN": ("n", "nn", "nna", "nnh"), "VERB": ("v", "vb", "vba")}
OTHER_CLASSES = {"ADJ": ("a", "av"), "ADV": ("r", "ab", "aba"), "ADP": ("pp", "ppa", "r", "ab")}
WRONG_OTHER = "wrong word class of adjectives, adverbs and prepositions"
WRONG_CLASS, NO_SENSE, COMMON_SENSE = "wrong word class", "no sense", "name with a common word's sense"

Outcomes = dict[str, list[tuple[bool, bool]]]
"""For each measure, whether each word is an error, and whether it is in the development part."""


def outcomes(tagger: Tagger, data: Path, *, show: bool = False) -> Outcomes:
    found: Outcomes = defaultdict(list)
    for text, words in read_treebank(data / TREEBANKS[tagger.header["language"]]):
        development = zlib.crc32(text.encode()) % 2 == 0
        covering = {at: answer for answer in tagger.tag(text) for at in range(answer.start or 0, answer.stop or 0)}
        for start, stop, _, tag, _ in words:
            answer, errors = covering.get(start), {}
            if tag in CLASSES:
                errors[NO_SENSE] = answer is None
                if answer and (answer.start, answer.stop) == (start, stop):
                    errors[WRONG_CLASS] = answer.pos not in CLASSES[tag]
            elif tag in OTHER_CLASSES and answer and (answer.start, answer.stop) == (start, stop):
                errors[WRONG_OTHER] = answer.pos not in OTHER_CLASSES[tag]
            elif tag == "PROPN" and text[start].isupper() and start > words[0].start:
                errors[COMMON_SENSE] = bool(answer and (answer.lemma or "").islower())
            for measure, is_error in errors.items():
                found[measure].append((is_error, development))
                if show and is_error and development:
                    marked = f"{text[max(start - 30, 0) : start]}[{text[start:stop]}]{text[stop : stop + 20]}"
                    print(f"{measure}: {tag} as {answer and answer.pos}: {marked}")
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("models", nargs="+")
    parser.add_argument("--errors", action="store_true", help="show those of the development part")
    options = parser.parse_args()
    with Client() as client:
        for model in options.models:
            for measure, rows in sorted(outcomes(client.tagger(model), options.data, show=options.errors).items()):
                parts = [[error for error, part in rows if part in wanted] for wanted in ((0, 1), (1,), (0,))]
                whole, development, rest = (f"{sum(part) / len(part):.1%} of {len(part)}" for part in parts)
                print(f"{model}: {measure}: {whole} (development {development}, the rest {rest})")


if __name__ == "__main__":
    main()
