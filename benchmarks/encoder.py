"""Tagging with an encoder, against the same encoder in plain transformers. Both are whole processes on every core.

    python benchmarks/encoder.py LEXICON FILE [--sentences N ...]

LEXICON was trained with --encoder. FILE is a treebank in CoNLL-U, or text with a sentence a line; its first N sentences
are tagged. The peer only encodes them, in float32 and batches of 32, and chooses no senses.
"""

import argparse
import tempfile
from itertools import islice
from pathlib import Path

from measure import command

from graphwsd import Client
from graphwsd.formats import read_texts

PEER = """
import sys, torch, transformers
transformers.logging.set_verbosity_error()
transformers.logging.disable_progress_bar()
name, lines = sys.argv[1], open(sys.argv[2], encoding="utf-8").read().splitlines()
tokenizer, model = transformers.AutoTokenizer.from_pretrained(name), transformers.AutoModel.from_pretrained(name)
with torch.inference_mode():
    for first in range(0, len(lines), 32):
        batch = tokenizer(lines[first : first + 32], padding=True, truncation=True, return_tensors="pt")
        model(**batch, output_hidden_states=True)
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("lexicon")
    parser.add_argument("file", type=Path)
    parser.add_argument("--sentences", type=int, nargs="+", default=[1, 100, 2000])
    options = parser.parse_args()
    with Client() as client:
        encoder = client.tagger(options.lexicon).header["recipe"]["encoder"]
    with tempfile.TemporaryDirectory() as folder:
        text, output = Path(folder, "text.txt"), Path(folder, "answers.jsonl")
        for count in options.sentences:
            lines = list(islice(read_texts([options.file]), count))
            text.write_text("\n".join(lines) + "\n", "utf-8")
            ours = command("disambiguate", options.lexicon, text, "--output", output, "--device", "cpu")
            peer, words = command(encoder, text, program=["-c", PEER]), len(" ".join(lines).split())
            print(f"{len(lines)} sentences, {words} words: {ours} against {peer}: {peer.seconds / ours.seconds:.1f}x")


if __name__ == "__main__":
    main()
