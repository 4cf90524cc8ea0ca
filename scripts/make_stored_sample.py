"""Store a graph and a model folder in today's formats, for later releases to open. For maintainers.

python scripts/make_stored_sample.py tests/compatibility/NAME
"""

import io
import json
import sys
import tempfile
from pathlib import Path
from typing import Any

from graphwsd import Client, demo
from graphwsd.store.schema import NODE_PROPERTIES, RELATIONSHIP_PROPERTIES, SCHEMA_VERSION

QUESTIONS: list[tuple[str, dict[str, Any]]] = [
    ("senses", {"word": "fil"}),
    ("path_to_root", {"sense": "rock..2"}),
    ("nearest_senses", {"sense": "rock..2", "limit": 3}),
    ("uses_below", {"sense": "PRIM..1", "corpus": "text"}),
    ("clusters", {"word": "苹果", "corpus": "words"}),
    ("cluster_examples", {"cluster": "named", "corpus": "words"}),
    ("relevant_words", {"word": "苹果", "corpus": "words"}),
    ("MATCH (:Note)-[:ABOUT]->(s) RETURN s.id, s.note", {}),
]


def fill(client: Client) -> None:
    client.load_saldo(demo.LEXICON, morphology=demo.MORPHOLOGY, name="toy")
    client.train("toy", dimensions=16)
    client.disambiguate_files("toy", store="text")
    context = client.query("concordance", corpus="text", sense="natt..1").context[0]
    client.query("confirm", context=context, sense="tid..1", write=True)
    client.load_corpus("graphwsd/demo/chinese.txt", name="words", language="zh", targets=["苹果"])
    client.induce("words", senses=2)
    client.query("name_cluster", corpus="words", cluster="苹果#1", name="named", write=True)
    client.query("MATCH (s:Sense {id: 'jazz..1'}) SET s.note = 'kept' CREATE (:Note)-[:ABOUT]->(s)", write=True)


def main(folder: Path) -> None:
    folder.mkdir()
    text = "\n".join(demo.SWEDISH)
    sys.stdin = io.TextIOWrapper(io.BytesIO(text.encode()))  # piped text, so that no path of this machine is stored
    with tempfile.TemporaryDirectory() as home, Client(home=home, uri="") as client:
        try:
            fill(client)
            client.export("toy", folder / "model")
            client.backup(folder / "graph.backup")
            expected = {
                "schema": [SCHEMA_VERSION, NODE_PROPERTIES, RELATIONSHIP_PROPERTIES],
                "text": text,
                "senses": [answer.sense for answer in client.disambiguate("toy", text)],
                "queries": [(query, given, list(client.stream(query, given))) for query, given in QUESTIONS],
            }
        finally:
            client.stop_server()
    (folder / "expected.json").write_text(json.dumps(expected, ensure_ascii=False) + "\n", "utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
