"""Loading SALDO, the `walks` method, and its trainer beside gensim's: python benchmarks/walks.py DATA [PART ...]

DATA holds sv/saldo.xml.gz, sv/saldom.tsv.xz and sv/wsd.jsonl. The lexicon is loaded as `benchmark-walks`.
"""

import argparse
import tempfile
import time
from pathlib import Path

import numpy as np
from gensim.models import Word2Vec
from measure import command

from graphwsd.wsd.skipgram import SkipGram
from graphwsd.wsd.walks import NEGATIVES

NAME = "benchmark-walks"
TRAININGS = {
    "cypher": ["--walker", "cypher"],
    "memory": ["--walker", "memory"],
    "unweighted": ["--walker", "memory", "--unweighted"],
}
WORDS, DIMENSIONS, WINDOW, SENTENCE = 131_000, 200, 10, 1000


def compare_trainers() -> None:
    """Both learn the very same pairs, each word with its neighbours in a Zipfian text, on one thread."""
    random = np.random.default_rng(0)
    shares = 1 / np.arange(1, WORDS + 1)
    text = random.choice(WORDS, (400, SENTENCE), p=shares / shares.sum())
    counts = np.bincount(text.ravel(), minlength=WORDS) + 1
    centres, others = np.nonzero(np.isin(abs(np.arange(SENTENCE)[:, None] - np.arange(SENTENCE)), range(1, WINDOW + 1)))

    ours = SkipGram(WORDS, counts, dimensions=DIMENSIONS, negatives=NEGATIVES, random=random)
    ours.learn(text[0], text[0], 0.025, random)  # compiles
    peer = Word2Vec(
        sg=1,
        vector_size=DIMENSIONS,
        negative=NEGATIVES,
        window=WINDOW,
        shrink_windows=False,
        sample=0,
        min_count=1,
        workers=1,
    )
    peer.build_vocab_from_freq({str(word): int(count) for word, count in enumerate(counts)})
    sentences = text.astype(str).tolist()
    for _ in range(3):
        began = time.perf_counter()
        for sentence in text:
            ours.learn(sentence[centres], sentence[others], 0.025, random)
        middle = time.perf_counter()
        peer.train(sentences, total_examples=len(sentences), epochs=1)
        rate, peers = (len(text) * len(centres) / took for took in (middle - began, time.perf_counter() - middle))
        print(f"pairs a second: graphwsd {rate:,.0f}, gensim {peers:,.0f}: {rate / peers:.1f}x")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="*", default=["trainer", "load", *TRAININGS])
    arguments = parser.parse_args()
    data = arguments.data / "sv"
    for part in arguments.parts:
        if part == "trainer":
            compare_trainers()
        elif part == "load":
            command("db", "start")
            print(
                "load:",
                command("load", "saldo", data / "saldo.xml.gz", "--morphology", data / "saldom.tsv.xz", "--name", NAME),
            )
        else:
            print(f"train, {part}:", command("train", NAME, "--method", "walks", *TRAININGS[part]))
            with tempfile.TemporaryDirectory() as folder:
                command("disambiguate", NAME, data / "wsd.jsonl", "--output", tagged := Path(folder, "tagged.jsonl"))
                print(command("evaluate", "wsd", data / "wsd.jsonl", tagged, "--lexicon", NAME).output, flush=True)


if __name__ == "__main__":
    main()
