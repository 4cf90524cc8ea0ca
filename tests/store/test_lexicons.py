from dataclasses import replace

import pytest

from graphwsd import GraphwsdError
from graphwsd.lexicons.lexicon import Lemma, Lexicon, Relation, Sense, Synset
from graphwsd.store import sync


def without(lexicon, sense):
    """The lexicon less one sense that has a lemma of its own."""
    return replace(
        lexicon,
        senses=[other for other in lexicon.senses if other.id != sense],
        lemmas=[lemma for lemma in lexicon.lemmas if sense not in lemma.senses],
        sense_relations=[link for link in lexicon.sense_relations if sense not in (link.source, link.target)],
    )


def on_sense(client, lexicon, sense, cypher):
    return client.query(
        f"MATCH (s:Sense {{lexicon: $lexicon, id: $id}}) {cypher}", lexicon=lexicon, id=sense, write=True
    )


def count_nodes(client, name):
    return client.query("MATCH (n:Graphwsd) WHERE n.key STARTS WITH $name RETURN count(n) AS n", name=f"{name}/").n[0]


USERS_WORK = [
    "SET s.note = 'check'",
    "SET s:Favourite",
    "CREATE (s)-[:SEE]->(s)",
    "MATCH (s)-[r:PRIMARY]->() SET r.doubt = true",
    "MATCH (s)<-[r:HAS_SENSE]-() SET r.doubt = true",
]


def test_a_lexicon_comes_back_equal(client, loaded, toy):
    assert client.read_lexicon(loaded) == toy


def test_a_wordnet_with_awkward_text_comes_back_equal(client, name):
    odd = "a'`\"}) DETACH DELETE n //\\😀"
    lexicon = Lexicon(
        "en",
        [Sense(odd, synset=odd, frequency=3), Sense("b", "gloss")],
        [Lemma(odd, "n", "", (odd, "b"), (1, 2), ("x y",))],
        [Relation("b", "ODD` TYPE", odd)],
        [Synset(odd, odd, ("one", "two"), "i1", "noun.act"), Synset("y")],
        [Relation("y", "HYPERNYM", odd)],
    )
    client.load_lexicon(lexicon, name=name)
    assert client.read_lexicon(name) == lexicon


def test_loading_again_keeps_users_work_and_the_model(client, trained, toy):
    on_sense(client, trained, "jazz..1", "SET s.note = 'mine' CREATE (s)-[:SEE]->(s)")
    client.load_lexicon(toy, name=trained)
    kept = on_sense(client, trained, "jazz..1", "RETURN s.note, size(s.vector) > 0, COUNT {(s)-[:SEE|PRIMARY]->()}")
    assert kept.iloc[0].tolist() == ["mine", True, 2]
    assert client.model_folder(trained).exists()


def test_a_changed_lexicon_replaces_the_old_and_says_that_the_model_is_void(client, trained, toy, caplog):
    changed = without(toy, "jazz..1")
    changed = replace(
        changed, sense_relations=[*changed.sense_relations[1:], Relation("hatt..1", "SECONDARY", "ull..1")]
    )
    client.load_lexicon(changed, name=trained)
    assert client.read_lexicon(trained) == changed
    assert "its model is void" in caplog.text
    assert on_sense(client, trained, "hatt..1", "RETURN s.vector AS vector").vector[0] is None
    with pytest.raises(GraphwsdError, match="no model yet"):
        client.model_folder(trained)


@pytest.mark.parametrize("work", USERS_WORK)
def test_users_work_is_removed_only_by_force(client, loaded, toy, work):
    on_sense(client, loaded, "jazz..1", work)
    with pytest.raises(GraphwsdError, match=r"jazz\.\.1.*--force"):
        client.load_lexicon(without(toy, "jazz..1"), name=loaded)
    with pytest.raises(GraphwsdError, match=r"jazz\.\.1.*--force"):
        client.drop(loaded)
    assert client.read_lexicon(loaded) == toy
    client.load_lexicon(without(toy, "jazz..1"), name=loaded, force=True)
    assert client.read_lexicon(loaded) == without(toy, "jazz..1")


def test_going_back_from_an_interrupted_change_voids_the_model(client, trained, toy, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(sync, "_write_batch", lambda *_: 1 / 0)
        client.load_lexicon(without(toy, "jazz..1"), name=trained)
    client.load_lexicon(toy, name=trained)
    with pytest.raises(GraphwsdError, match="no model yet"):
        client.vectors(trained)


def test_our_own_labels_can_be_added_to_a_sense(client, loaded, toy):
    on_sense(client, loaded, "jazz..1", "SET s:Corpus:Lexicon")
    assert client.read_lexicon(loaded) == toy


def test_an_annotated_relationship_is_removed_only_by_force(client, loaded, toy):
    on_sense(client, loaded, "gitarr..1", "MATCH (s)-[r:SECONDARY]->() SET r.doubt = true")
    changed = replace(toy, sense_relations=[link for link in toy.sense_relations if link.type == "PRIMARY"])
    with pytest.raises(GraphwsdError, match="property doubt"):
        client.load_lexicon(changed, name=loaded)


def test_drop_touches_only_its_own_nodes(client, trained, toy):
    longer = f"{trained}0"  # its keys come straight after the dropped one's
    client.load_lexicon(toy, name=longer)
    mine = "(mine:Sense:Word:Lexicon {lexicon: $lexicon, name: $lexicon, id: 'mine', key: $lexicon + '/sense/mine'})"
    on_sense(client, trained, "jazz..1", f"CREATE {mine}-[:PRIMARY]->(s)")
    assert client.read_lexicon(trained) == toy
    folder = client.model_folder(trained)
    client.drop(trained, force=True)
    assert count_nodes(client, trained) == 0
    assert not folder.exists()
    assert client.read_lexicon(longer) == toy
    assert client.query(f"MATCH {mine} DELETE mine RETURN count(*) AS n", lexicon=trained, write=True).n[0] == 1


@pytest.mark.parametrize("bad", ["../x", "a/b", ".hidden", "", "a b", "x\n", "x" * 65])
def test_a_name_never_becomes_a_path(client, toy, bad):
    with pytest.raises(GraphwsdError, match="cannot be a name"):
        client.load_lexicon(toy, name=bad)


def test_names_that_differ_only_in_case_are_refused(client, loaded, toy):
    with pytest.raises(GraphwsdError, match="is taken"):
        client.load_lexicon(toy, name=loaded.upper())


@pytest.mark.parametrize("command", [["train"], ["drop"], ["disambiguate"], ["db", "index"]])
def test_an_unknown_name_gives_one_message(run, name, command):
    message = run(*command, f"{name}x", fails=True).stderr
    assert f"called '{name}x'" in message
    assert message.count("\n") == 1
