"""Load SALDO into Neo4j: python loaders/load_saldo.py FILE [--morphology FILE] [--name NAME]"""

import sys

from graphwsd.cli import main

if __name__ == "__main__":
    main(["load", "saldo", *sys.argv[1:]])
