import shutil
import threading

import numpy as np
import pytest

from graphwsd import Client, GraphwsdError, ServerError
from graphwsd.store import locks, models
from graphwsd.tagging.model_folder import FORMAT, read_header

SENTENCES = "Bandet spelade rock på scenen. Rocken har knappar och fickor."


def files(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def test_every_sense_gets_its_vector_and_the_model_records_its_recipe(client, loaded, toy):
    client.train(loaded, method="walks", dimensions=12, walks_per_sense=10, seed=7)
    vectors = client.query("MATCH (s:Sense {lexicon: $name}) RETURN s.vector AS vector", name=loaded).vector
    assert np.array(list(vectors)).shape == (len(toy.senses), 12)
    recipe = client.list().set_index("name").model[loaded].split()
    assert {"method=walks", "walker=cypher", "seed=7", "dimensions=12"} <= set(recipe)


def test_a_missing_folder_is_rebuilt_from_the_graph(client, trained):
    folder = client.model_folder(trained)
    before = files(folder)
    shutil.rmtree(folder)
    assert files(client.model_folder(trained)) == before


def test_an_older_folder_is_refreshed_and_a_dropped_one_removed(client, trained, tmp_path):
    folder = client.model_folder(trained)
    with Client(home=tmp_path / "another machine") as other:
        other.train(trained, method="walks", walks_per_sense=5)
        assert read_header(folder) != read_header(other.model_folder(trained))
        client.list()
        assert files(folder) == files(other.model_folder(trained))
        other.drop(trained)
    client.list()
    assert not folder.exists()


def test_retraining_leaves_one_model(client, trained):
    client.train(trained, method="walks", walks_per_sense=5)
    revisions = "MATCH (p:ModelPart) WHERE p.key STARTS WITH $name RETURN DISTINCT split(p.key, '/')[2] AS revision"
    assert list(client.query(revisions, name=trained).revision) == [
        read_header(client.model_folder(trained))["origin"]["revision"]
    ]


def test_a_model_is_not_rebuilt_over_a_lexicon_that_was_edited(client, trained):
    shutil.rmtree(client.model_folder(trained))
    client.query("MATCH (s:Sense {lexicon: $name, id: 'jazz..1'}) DETACH DELETE s", name=trained, write=True)
    with pytest.raises(GraphwsdError, match="graphwsd train"):
        client.model_folder(trained)


def test_an_exported_folder_tags_with_no_server(run, trained, tmp_path, monkeypatch):
    run("export", trained, "--to", "model", "--output", tmp_path / "copy")
    run("export", trained, "--to", "model", "--output", tmp_path / "copy")
    expected = run("disambiguate", trained, stdin=SENTENCES).stdout
    monkeypatch.delenv("NEO4J_URI")
    monkeypatch.setenv("GRAPHWSD_HOME", str(tmp_path / "unused"))
    assert run("disambiguate", tmp_path / "copy", stdin=SENTENCES).stdout == expected != ""
    assert not (tmp_path / "unused").exists()


def test_a_folder_that_cannot_be_written_leaves_the_graph_whole(client, trained):
    shutil.rmtree(folder := client.model_folder(trained))
    folder.write_text("in the way")
    with pytest.raises(GraphwsdError, match="not replaced"):
        client.train(trained)
    assert len(client.query("nearest_senses", lexicon=trained, sense="rock..2")) == 10
    folder.unlink()


def test_an_interrupted_training_of_a_lexicon_that_was_then_edited_asks_for_another(client, trained):
    edit = """MATCH (l:Lexicon {name: $name}), (s:Sense {lexicon: $name, id: 'jazz..1'})
              SET l.state = $state DETACH DELETE s"""
    client.query(edit, name=trained, state=models.WRITING_VECTORS, write=True)
    assert client.list().set_index("name").loc[trained, ["state", "model"]].tolist() == ["ready", ""]


def test_a_second_writer_waits_for_the_first(client, loaded, tmp_path):
    with Client(home=tmp_path / "another machine") as other:
        with client.writing(loaded):
            assert locks.is_locked(other.connect(), loaded)
            assert not locks.is_locked(other.connect(), f"{loaded}x")
            second = threading.Thread(target=other.drop, args=[loaded])
            second.start()
            second.join(1.5)
            assert second.is_alive()
            assert len(client.read_lexicon(loaded).senses) > 0
        second.join()
    assert loaded not in set(client.list().name)


def test_a_writer_that_has_lost_its_lock_stops(client, loaded):
    end_lock = """SHOW TRANSACTIONS YIELD transactionId AS id, metaData WHERE metaData.lock = $name
                  TERMINATE TRANSACTIONS id YIELD message RETURN message"""
    with client.writing(loaded) as graph:
        assert len(client.query(end_lock, name=loaded, write=True)) == 1
        with pytest.raises(ServerError):
            graph.write("nodes_delete", keys=[f"{loaded}/sense/jazz..1"])
    assert "jazz..1" in client.read_lexicon(loaded).sense_rows


def test_tagging_takes_up_a_model_that_was_trained_elsewhere(client, trained, tmp_path):
    client.disambiguate(trained, SENTENCES)
    with Client(home=tmp_path / "another machine") as other:
        other.train(trained, method="walks", walks_per_sense=5)
    with Client() as later:
        assert later.tagger(trained).header["recipe"]["method"] == "walks"


def test_tagging_goes_on_with_a_warning_when_the_shared_server_is_down(client, trained, caplog):
    with Client(password="wrong") as shut_out:
        assert shut_out.disambiguate(trained, SENTENCES) == client.disambiguate(trained, SENTENCES)
    assert "may be out of date" in caplog.text


def test_list_says_when_a_model_lacks_a_sense_that_was_added(client, trained):
    def state():
        return client.list().set_index("name").state[trained]

    def edit(cypher):
        client.query(f"MATCH (l:Lemma {{lexicon: $name, form: 'jazz'}}) {cypher}", name=trained, write=True)

    edit("SET l.note = 'mine' CREATE (l)-[:SEE]->(l)")
    assert state() == "ready"
    edit("CREATE (l)-[:HAS_SENSE {rank: 2}]->(:Sense {lexicon: $name, id: 'jazz..2'})")
    assert "out of date" in state() and "jazz..2" in state()
    edit("MATCH (l)-[r]->(s {id: 'jazz..2'}) SET s:Graphwsd, s.key = $name + '/sense/jazz..2', r.graphwsd = true")
    assert "out of date" in state()
    client.train(trained)
    assert state() == "ready"
    assert "jazz..2" in client.disambiguate(trained, "jazz")[0].candidates


def test_a_folder_in_an_older_format_is_built_again(client, trained):
    header = client.model_folder(trained) / "model.json"
    header.write_text(header.read_text().replace(f'"format": {FORMAT}', '"format": 1'))
    assert read_header(header.parent)["format"] == 1
    client.list()
    assert read_header(header.parent)["format"] == FORMAT
