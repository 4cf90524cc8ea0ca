"""Load a wordnet into Neo4j: python loaders/load_wordnet.py FOLDER_OR_LMF [--links FILE]... [--name NAME]"""

import sys

from graphwsd.cli import main

if __name__ == "__main__":
    main(["load", "wordnet", *sys.argv[1:]])
