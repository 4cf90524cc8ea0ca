"""Store a graph and a model folder in today's formats, for later releases to open. For maintainers.

python scripts/make_stored_sample.py tests/compatibility/NAME
"""

import json
import sys
import tempfile
from contextlib import chdir
from pathlib import Path
from typing import Any

from graphwsd import Client, demo
from graphwsd.store.schema import NODE_PROPERTIES, RELATIONSHIP_PROPERTIES, SCHEMA_VERSION

TEXT = "\n".join(demo.SWEDISH)
QUESTIONS: list[tuple[str, dict[str, Any]]] = [
    ("senses", {"word": "fil"}),
    ("path_to_root", {"sense": "rock..2"}),
    ("nearest_senses", {"sense": "rock..2", "limit": 3}),
    ("uses_below", {"sense": "PRIM..1", "corpus": "text"}),
    ("clusters", {"word": "苹果", "corpus": "words"}),
    ("cluster_examples", {"cluster": "named", "corpus": "words"}),
    ("relevant_words", {"word": "苹果", "corpus": "words"}),
    ("MATCH (:Note)-[:ABOUT]->(s) RETURN s.id, s.note", {}),
    ("MATCH (s:Sentence)-[:HAS]->(c:Context) WHERE c.note IS NOT NULL RETURN s.text, c.note", {}),
]


def fill(client: Client) -> None:
    client.load_saldo(demo.LEXICON, morphology=demo.MORPHOLOGY, name="toy")
    client.train("toy", dimensions=16)
    Path("text.txt").write_text(TEXT, "utf-8")
    client.disambiguate_files("toy", "text.txt", store="text")
    context = client.query("concordance", corpus="text", sense="rock..2").context[0]
    client.query("confirm", context=context, sense="rock..1", write=True)
    # A table without ids, whose contexts are numbered by row.
    rows = [",".join(line.partition("苹果")) for line in demo.CHINESE.read_text("utf-8").splitlines() if "苹果" in line]
    Path("hits.csv").write_text("\n".join(["left,keyword,right", *rows, rows[0]]), "utf-8")
    client.load_corpus("hits.csv", name="words", language="zh")
    client.induce("words", senses=2)
    client.query("name_cluster", corpus="words", cluster="苹果#1", name="named", write=True)
    client.induce("words", senses=2)  # which makes the cluster remember its contexts
    client.query("MATCH (c:Context {corpus: 'words', id: '2'}) SET c.note = 'kept'", write=True)
    client.query("MATCH (s:Sense {id: 'jazz..1'}) SET s.note = 'kept' CREATE (:Note)-[:ABOUT]->(s)", write=True)


def main(folder: Path) -> None:
    folder.mkdir()
    # In a temporary folder, so that no path of the maintainer's is stored.
    with tempfile.TemporaryDirectory() as home, chdir(home), Client(home=home, uri="") as client:
        try:
            fill(client)
            client.export("toy", folder / "model")
            client.backup(folder / "graph.backup")
            expected = {
                "schema": [SCHEMA_VERSION, NODE_PROPERTIES, RELATIONSHIP_PROPERTIES],
                "text": TEXT,
                "senses": [answer.sense for answer in client.disambiguate("toy", TEXT)],
                "queries": [(query, given, list(client.stream(query, given))) for query, given in QUESTIONS],
            }
        finally:
            client.stop_server()
    (folder / "expected.json").write_text(json.dumps(expected, ensure_ascii=False) + "\n", "utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
