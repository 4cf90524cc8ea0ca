"""Load a corpus into Neo4j: python loaders/load_corpus.py FILE... --name NAME --language CODE [--target WORD]..."""

import sys

from graphwsd.cli import main

if __name__ == "__main__":
    main(["load", "corpus", *sys.argv[1:]])
