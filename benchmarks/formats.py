"""Tokens a second for VRT, JSON Lines, tables and XML: the whole `disambiguate` process, on repeated real samples.

python benchmarks/formats.py DATA_FOLDER --sv saldo --en wordnet --zh cow
"""

import argparse
import csv
import io
import json
import lzma
import os
import re
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from measure import command

from graphwsd.text.chinese import Segmenter

# What Sparv's default export has on a token beside `sense`.
ANNOTATIONS = (
    'baseform="|fil|" complemgram="|" compwf="|" dephead_ref="2" deprel="SS" lemgram="|fil..nn.1|fil..nn.2|" '
    'msd="NN.UTR.SIN.IND.NOM" pos="NN" prefix="|" ref="4" suffix="|" upos="NOUN" '
    'ufeats="|Case=Nom|Definite=Ind|Gender=Com|Number=Sing|"'
)


class Sample(NamedTuple):
    name: str
    language: str
    suffix: str
    head: str
    body: str
    tail: str
    tokens: int


def xml(name: str, language: str, text: str, tokens: int) -> Sample:
    """The root element's content is what repeats."""
    match = re.fullmatch(r"(.*?<[^?][^>]*>)(.*)(</[^>]*>\s*)", text, re.DOTALL)
    assert match
    return Sample(name, language, ".xml", match[1], match[2], match[3], tokens)


def samples(data: Path) -> Iterator[Sample]:
    text = (data / "sv/samples/sparv_export.xml").read_text("utf-8")
    yield xml("sparv, senses only", "sv", text, text.count("<token"))
    yield xml("sparv, 14 attributes", "sv", text.replace("<token", f"<token {ANNOTATIONS}"), text.count("<token"))

    treebank = lzma.decompress((data / "sv/ud/sv_talbanken-ud-test.conllu.xz").read_bytes()).decode()
    vertical, count = re.subn(r"(?m)^\d+\t([^\t]*)\t([^\t]*)\t([^\t]*).*", r"\1\t\3\t\2", treebank)
    vertical = re.sub(r"(?m)^(#.*|\d+[-.]\d+(\t.*){9})\n", "", vertical).replace("\n\n", "\n</s>\n<s>\n")
    head = "<!-- #vrt positional-attributes: word pos lemma -->\n<s>\n"
    yield Sample("vrt, three columns", "sv", ".vrt", head, vertical, "</s>\n", count)
    yield Sample("conllu, the same tokens", "sv", ".conllu", "", treebank, "", count)
    text = (data / "sv/samples/sparv.vrt").read_text("utf-8")
    yield Sample("vrt, Sparv's 11 columns", "sv", ".vrt", "", text, "", text.count("\t") // 10)

    rows = [json.loads(line) for line in (data / "sv/wsd.jsonl").read_text("utf-8").splitlines()]
    count = sum(len(re.findall(r"\w+|\S", row["text"])) for row in rows)
    yield Sample("jsonl", "sv", ".jsonl", "", (data / "sv/wsd.jsonl").read_text("utf-8"), "", count)
    kwic, lemmas = io.StringIO(), io.StringIO()
    for row in rows:
        text, start, stop = row["text"], row["start"], row["stop"]
        csv.writer(kwic).writerow([text[:start], text[start:stop], text[stop:]])
        csv.writer(lemmas).writerow([text, row["lemma"]])
    yield Sample("csv, three columns", "sv", ".csv", "left,keyword,right\n", kwic.getvalue(), "", count)
    yield Sample("csv, text and lemma", "sv", ".csv", "text,lemma\n", lemmas.getvalue(), "", count)

    text = lzma.decompress((data / "en/raganato/ALL.data.xml.xz").read_bytes()).decode()
    yield xml("raganato", "en", text, text.count("<wf") + text.count("<instance"))
    text = (data / "en/semeval2010-sample/access.n.xml").read_text("utf-8")
    yield xml("semeval2010", "en", text, len(re.sub("<[^>]*>", " ", text).split()))
    text = (data / "zh/clp2010-sample/sample.xml").read_text("utf-8")
    yield xml("clp2010", "zh", text, len(Segmenter().spans(re.sub(r"<[^>]*>|\s", "", text))))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    for language in ("sv", "en", "zh"):
        parser.add_argument(f"--{language}", help="a trained lexicon or a model folder")
    parser.add_argument("--tokens", type=int, default=3_000_000)
    options = parser.parse_args()
    print("| Format | Tokens a second | Peak GB |\n|---|---|---|")
    for sample in samples(options.data):
        if model := getattr(options, sample.language):
            with tempfile.TemporaryDirectory() as folder:
                file = Path(folder) / f"sample{sample.suffix}"
                for tokens in (50_000, options.tokens):  # the first run fills numba's cache
                    repeats = max(1, tokens // sample.tokens)
                    with file.open("w", encoding="utf-8", newline="") as stream:
                        stream.writelines([sample.head, *[sample.body] * repeats, sample.tail])
                    seconds, gigabytes, _ = command("disambiguate", model, file, "--output", os.devnull)
            print(f"| {sample.name} | {repeats * sample.tokens / seconds:,.0f} | {gigabytes:.1f} |", flush=True)


if __name__ == "__main__":
    main()
