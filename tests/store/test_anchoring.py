"""Users' work stays on its sentence, whatever happens to files, rows, lexicons and lemmas."""

import json
import random
from collections import Counter

import pytest

from graphwsd import GraphwsdError

MUSIC = "Bandet spelade rock på scenen."
COAT = "Rocken har knappar och fickor."
HAT = "Hatten ligger i garderoben."
CAT = "Katten äter fil till frukost."
CAR = "Bilen kör i samma fil."
SECOND = "sense,lemma,pos,gloss,related\nsound,rock,n,musik,stage\nstage,scenen,n,plats,\n"
FRUIT = ["red sweet tree", "sweet juice tree", "red juice sweet", "tree red juice"]
FIRM = ["phone chip share", "chip screen phone", "share screen chip", "screen phone share"]


@pytest.fixture
def corpus(name):
    return f"{name}-text"


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "texts").mkdir()
    return tmp_path / "texts"


def write(path, *lines):
    path.write_text("".join(f"{line}\n\n" for line in lines), "utf-8")
    return path


@pytest.fixture
def store(client, trained, corpus):
    return lambda *paths, lexicon=trained, **options: client.disambiguate_files(lexicon, paths, store=corpus, **options)


@pytest.fixture
def ask(client, corpus):
    def ask(query, write=False, **parameters):
        with client.answer(query, {"corpus": corpus, **parameters}, write=write) as answer:
            return list(answer.rows)

    return ask


@pytest.fixture
def counts(ask):
    return lambda word="rock", **more: {row[0]: row[2] for row in ask("sense_frequencies", word=word, **more)}


@pytest.fixture
def correct(client, ask):
    """Turns the coat into music, as no tagger would."""

    def correct():
        client.query("confirm", context=ask("concordance", sense="rock..1")[-1][5], sense="rock..2", write=True)

    return correct


@pytest.fixture
def second(client, name, tmp_path):
    (table := tmp_path / "second.csv").write_text(SECOND, "utf-8")
    client.load_table(table, name=f"{name}-second", language="sv")
    client.train(f"{name}-second", method="walks", walker="memory", walks_per_sense=5)
    return f"{name}-second"


@pytest.mark.parametrize("words", [(), ["rock"]])
def test_a_renamed_or_moved_file_is_the_same_document(store, correct, counts, ask, folder, words):
    write(folder / "a.txt", MUSIC, COAT, HAT)
    write(folder / "b.txt", CAT)
    store(folder, words=words)
    correct()
    ask("MATCH (d:Document {corpus: $corpus}) WHERE d.name ENDS WITH 'a.txt' SET d.year = 1984", write=True)
    (folder / "a.txt").rename(folder / "c.txt")
    store(folder, words=words)
    moved = folder.rename(folder.with_name("moved"))
    write(moved / "c.txt", HAT, COAT, MUSIC, CAR)
    store(moved, words=words)
    assert counts() == {"rock..2": 2}
    years = ask("MATCH (d:Document {corpus: $corpus}) WHERE d.year IS NOT NULL RETURN d.name, d.year")
    assert years == [[str(moved / "c.txt"), 1984]]
    assert len(ask("documents")) == 2 or words


def test_files_that_swap_names_keep_their_own_work(store, ask, folder):
    store(write(folder / "a.txt", MUSIC, COAT), write(folder / "b.txt", CAT, CAR))
    ask("MATCH (d:Document {corpus: $corpus})-[:HAS]->({text: $text}) SET d.note = 'cats'", text=CAT, write=True)
    store(write(folder / "b.txt", MUSIC, COAT), write(folder / "a.txt", CAT, CAR))
    assert ask("MATCH (d:Document {corpus: $corpus, note: 'cats'}) RETURN d.name") == [[str(folder / "a.txt")]]


def test_a_moved_folder_is_known_through_a_link_at_its_old_place(store, counts, folder):
    store(write(folder / "a.txt", COAT))
    folder.symlink_to(folder.rename(folder.with_name("moved")))
    store(folder)
    assert counts() == {"rock..1": 1}


def test_a_correction_stays_with_an_edited_file_and_not_with_its_backup(store, correct, ask, folder):
    store(write(folder / "a.txt", MUSIC, COAT, HAT))
    correct()
    store(write(folder / "backup.txt", MUSIC, COAT, HAT), write(folder / "a.txt", MUSIC, COAT, HAT, CAT))
    assert [row[4] for row in ask("concordance", sense="rock..1")] == [str(folder / "backup.txt")]


def test_a_file_too_changed_to_recognise_is_named_with_a_remedy_that_works(store, correct, counts, folder, caplog):
    store(old := write(folder / "a.txt", MUSIC, COAT, HAT, CAT))
    correct()
    store(new := write(old.rename(folder / "b.txt"), MUSIC, COAT, HAT, CAR))
    assert "a.txt has gone" in caplog.text
    store(new.rename(old))
    assert counts() == {"rock..2": 2}


def test_two_files_with_one_text_both_count(store, counts, folder):
    store(write(folder / "a.txt", COAT))
    store(write(folder / "b.txt", COAT))
    assert counts() == {"rock..1": 2}
    store(folder.rename(folder.with_name("moved")))
    assert counts() == {"rock..1": 2}


def test_a_doubled_document_is_healed_with_its_work(store, correct, counts, ask, folder):
    store(first := write(folder / "a.txt", COAT))
    correct()
    ask("MATCH (s:Sentence {corpus: $corpus}) SET s.note = 'mine'", write=True)
    store(write(folder / "b.txt", COAT))
    first.unlink()
    store(folder)
    assert counts() == {"rock..2": 1}
    assert ask("MATCH (:Document {corpus: $corpus})-[:HAS]->(s) RETURN s.note") == [["mine"]]


def test_a_deleted_file_is_not_replaced_by_another_that_shares_a_sentence(store, counts, folder):
    store(first := write(folder / "1.txt", HAT, MUSIC))
    first.unlink()
    store(write(folder / "2.txt", HAT, COAT))
    assert (counts(), counts("hatt")) == ({"rock..1": 1, "rock..2": 1}, {"hatt..1": 2})


def test_a_split_file_takes_its_corrections_along(store, correct, counts, ask, folder):
    store(whole := write(folder / "all.txt", MUSIC, HAT, CAT, COAT))
    correct()
    whole.unlink()
    store(write(folder / "1.txt", MUSIC, HAT), write(folder / "2.txt", CAT, COAT))
    assert counts() == {"rock..2": 2}
    assert [row[1] for row in ask("documents")] == [2, 2]


def test_a_correction_outlives_the_copy_of_the_sentence_that_it_was_made_on(store, correct, counts, folder):
    store(write(folder / "a.txt", COAT, COAT, COAT))
    correct()
    store(write(folder / "a.txt", COAT))
    assert counts() == {"rock..2": 1}


def test_sorted_instances_keep_their_corrections(store, correct, counts, folder):
    marked = [
        {"id": "a", "start": 0, "stop": 6, "lemma": "rock"},
        {"id": "b", "start": 11, "stop": 18, "lemma": "knapp"},
    ]
    rows = [json.dumps(row | {"text": COAT}) for row in marked]
    store(write(folder / "a.jsonl", *rows))
    correct()
    store(write(folder / "a.jsonl", *reversed(rows)))
    assert (counts(), counts("knapp")) == ({"rock..2": 1}, {"knapp..1": 1})


def test_renumbered_instances_get_their_new_ids(store, correct, ask, second, folder):
    def numbered(*ids):
        rows = [{"text": COAT, "start": 0, "stop": 6}, {"text": MUSIC, "start": 15, "stop": 19}]
        return write(
            folder / "a.jsonl", *(json.dumps(row | {"id": ids[n], "lemma": "rock"}) for n, row in enumerate(rows))
        )

    store(numbered("1", "2"))
    store(folder, lexicon=second)
    correct()
    store(numbered("2", "1"))
    assert ask("MATCH (c:Context {corpus: $corpus}) RETURN c.id ORDER BY c.start") == [["2"], ["1"]]


def test_an_emptied_file_loses_its_tags_but_no_correction_unasked(store, correct, counts, folder):
    store(write(folder / "a.txt", MUSIC), write(folder / "b.txt", COAT))
    correct()
    store(write(folder / "a.txt"))
    assert (counts(), counts("band")) == ({"rock..2": 1}, {})
    with pytest.raises(GraphwsdError, match="--force"):
        store(write(folder / "b.txt"))
    assert counts() == {"rock..2": 1}


def test_one_document_can_be_dropped(store, correct, counts, ask, run, client, corpus, folder):
    store(write(folder / "a.txt", MUSIC), write(folder / "b.txt", COAT))
    correct()
    with pytest.raises(GraphwsdError, match="--force"):
        client.drop(corpus, documents="b.txt")
    with pytest.raises(GraphwsdError, match=r"no document 'c\.txt'"):
        client.drop(corpus, documents=["a.txt", "c.txt"])
    run("drop", corpus, "--document", folder / "a.txt")
    assert [row[0] for row in ask("documents")] == [str(folder / "b.txt")]
    assert (counts(), counts("band")) == ({"rock..2": 1}, {})
    client.drop(corpus, documents="b.txt", force=True)
    assert ask("MATCH (n:Graphwsd) WHERE n.key STARTS WITH $corpus + '/' RETURN n.key") == [[f"{corpus}/"]]


def test_a_second_lexicon_adds_its_tags_to_the_same_contexts(
    store, correct, counts, ask, client, corpus, second, folder
):
    store(path := write(folder / "a.txt", MUSIC, COAT))
    correct()
    store(path, lexicon=second)
    store(path)
    table = client.query("sense_frequencies", corpus=corpus, word="rock")
    assert table[["sense", "count", "percent"]].to_numpy().tolist() == [["rock..2", 2, 100], ["sound", 2, 100]]
    assert table.lexicon[1] == second
    assert counts(lexicon=second) == {"sound": 2}
    assert ask("MATCH (c:Context {corpus: $corpus, lemma: 'rock'}) RETURN count(c)") == [[2]]
    store(write(path, COAT), lexicon=second)
    assert (counts(), counts("band")) == ({"rock..2": 1, "sound": 1}, {})


def test_only_a_sense_that_the_word_can_have_is_confirmed(store, counts, ask, client, folder):
    store(write(folder / "a.txt", COAT))
    context = ask("concordance", sense="rock..1")[0][5]
    for sense in ("mjölk..1", "morgonrock..1", "rock..9"):
        with pytest.raises(GraphwsdError, match=r"'Rocken', whose senses are rock..1 \(kappa\), rock..2 \(musik\)"):
            client.query("confirm", context=context, sense=sense, write=True)
    with pytest.raises(GraphwsdError, match="no context"):
        client.query("confirm", context=f"{context}9", sense="rock..1", write=True)
    assert counts() == {"rock..1": 1}


def test_a_correction_can_change_the_lemma(client, name, corpus, store, counts, ask, folder, tmp_path):
    (table := tmp_path / "t.csv").write_text("sense,lemma,pos,related\nfile,fil,n,\nrub,fila,v,\nmilk,mjölk,n,file\n")
    (forms := tmp_path / "m.tsv").write_text("filar\tfil\nfilar\tfila\n")
    client.load_table(table, name=(lexicon := f"{name}-t"), language="sv", morphology=forms)
    client.train(lexicon, method="walks", walker="memory", walks_per_sense=5)
    store(path := write(folder / "a.txt", "filar"), lexicon=lexicon)
    ((*_, sense, _, context),) = ask("least_certain", below=2)
    other, lemma = {"file": ("rub", "fila"), "rub": ("file", "fil")}[sense]
    client.query("confirm", context=context, sense=other, write=True)
    store(path, lexicon=lexicon)
    assert counts(lemma) == {other: 1}
    assert ask("MATCH (c:Context {corpus: $corpus}) RETURN c.lemma") == [[lemma]]


def test_a_corpus_keeps_its_language(store, client, corpus, trained, folder, name):
    store(write(folder / "a.txt", COAT))
    chinese = write(folder / "b.txt", "他吃苹果。")
    with pytest.raises(GraphwsdError, match="holds text in 'sv'"):
        client.load_corpus(chinese, name=corpus, language="zh", targets="苹果")
    client.load_corpus(chinese, name=f"{name}-zh", language="zh", targets="苹果")
    with pytest.raises(GraphwsdError, match="holds text in 'zh'"):
        client.disambiguate_files(trained, folder / "a.txt", store=f"{name}-zh")


def test_a_use_that_is_loaded_and_tagged_counts_once(store, counts, ask, client, corpus, folder):
    store(path := write(folder / "a.txt", MUSIC, COAT, "Hon köpte en\nrock av ull."))
    client.induce(corpus, words="rock", senses=1)
    ask("name_cluster", cluster="rock.nn#1", name="mine", write=True)
    before = counts()
    client.load_corpus(path, name=corpus, language="sv", targets="rock")
    for _ in range(2):
        client.induce(corpus, words="rock", senses=1)
        assert [row[:3] for row in ask("clusters", word="rock")] == [["rock#1", "mine", 3]]
        assert (counts(), len(ask("documents"))) == (before, 1)
        store(path)
    client.load_corpus(path, name=corpus, language="sv", targets="band")
    assert counts() == before
    assert ask("MATCH (c:Context {corpus: $corpus, lemma: 'rock'}) RETURN count(c)") == [[3]]


MEMBERS = "MATCH (c:Context {corpus: $corpus}) WHERE EXISTS { (c)-[:IN_CLUSTER]->() } RETURN count(c)"


def test_a_corrected_sentence_can_move_to_a_file_that_is_loaded_first(
    store, correct, counts, ask, client, corpus, folder
):
    def load():
        client.load_corpus(folder, name=corpus, language="sv", targets="rock")
        client.induce(corpus, words="rock", senses=1)

    store(write(folder / "a.txt", MUSIC, HAT, COAT), write(folder / "b.txt", CAT, CAR))
    load()
    ask("name_cluster", cluster="rock#1", name="mine", write=True)
    correct()
    write(folder / "a.txt", MUSIC, HAT), write(folder / "b.txt", CAT, CAR, COAT)
    load()
    assert ask(MEMBERS) == [[2]]
    store(folder)
    assert counts() == {"rock..2": 2}
    bags = "MATCH (c:Context {corpus: $corpus, graphwsd_loaded: true})-[:CONTAINS]->() RETURN count(DISTINCT c)"
    assert ask(bags) == [[2]]


def test_a_file_that_was_loaded_and_tagged_apart_counts_once_and_is_joined(store, ask, client, corpus, folder):
    filler = [f"Nummer {number}." for number in range(600)]  # so that the sample of its sentences has no `rock`
    store(path := write(folder / "a.txt", COAT, *filler))
    path = path.rename(folder / "b.txt")
    for documents in (2, 1):
        client.load_corpus(path, name=corpus, language="sv", targets="rock")
        store(path)
        client.induce(corpus, words="rock", senses=1)
        assert (len(ask("documents")), ask(MEMBERS)) == (documents, [[1]])


@pytest.fixture
def load_table(client, corpus, folder):
    def load_table(rows, file="hits.csv", **options):
        for old in folder.iterdir():
            old.unlink()
        (folder / file).write_text("left,keyword,right\n" + "".join(f",apple,{row}\n" for row in rows))
        client.load_corpus(folder / file, name=corpus, language="en", **options)
        return {
            cluster.name: set(cluster.keywords) for cluster in client.induce(corpus, method="bow", senses=2).clusters
        }

    return load_table


def test_names_and_notes_follow_their_sentences_when_rows_are_sorted(load_table, ask):
    load_table(FRUIT + FIRM)
    for label, _, _, keywords, *_ in ask("clusters", word="apple"):
        ask("name_cluster", cluster=label, name="fruit" if "red" in keywords else "firm", write=True)
    ask("MATCH (:Sentence)-[:HAS]->(c:Context {corpus: $corpus, id: '1'}) SET c.note = 'mine'", write=True)
    for rows, file in [(FIRM + FRUIT, "hits.csv"), (FRUIT[::-1] + FIRM[1:], "sorted.csv")]:
        named = load_table(rows, file)
        assert "red" in named["fruit"] and "chip" in named["firm"]
        noted = ask("MATCH (s)-[:HAS]->(c:Context {corpus: $corpus, note: 'mine'}) RETURN s.text, c.id")
        assert noted == [[f"apple {FRUIT[0]}", str(rows.index(FRUIT[0]) + 1)]]
    with pytest.raises(GraphwsdError, match="the property name"):
        load_table(FRUIT)


def test_a_cluster_name_is_given_once(load_table, ask):
    load_table(FRUIT + FIRM)
    ask("name_cluster", cluster="apple#1", name="first", write=True)
    for taken in ("first", "apple#1"):
        with pytest.raises(GraphwsdError, match="in use, by apple#1"):
            ask("name_cluster", cluster="apple#2", name=taken, write=True)
    ask("name_cluster", cluster="first", name="first", write=True)
    ask("MATCH (k:Cluster {corpus: $corpus}) SET k.name = 'first'", write=True)
    with pytest.raises(GraphwsdError, match="give the label"):
        ask("name_cluster", cluster="first", name="second", write=True)


def test_an_inflected_word_finds_its_lemma_and_an_empty_table_says_why(
    store, counts, ask, client, trained, folder, caplog
):
    store(write(folder / "a.txt", COAT))
    assert counts("rocken") == counts("Rock") == {"rock..1": 1}
    assert list(client.query("senses", word="rocken", lexicon=trained).sense) == ["rock..1", "rock..2"]
    for query, word, reason in [
        ("sense_frequencies", "katten", "no uses of the lemma 'katt'"),
        ("relevant_words", "rock", "load corpus --target"),
        ("clusters", "rock", "graphwsd induce"),
    ]:
        caplog.clear()
        assert ask(query, word=word) == []
        assert reason in caplog.text


def test_shuffling_sentences_among_files_never_loses_a_note_or_changes_a_count(store, counts, ask, second, folder):
    dice, lines = random.Random(0), [MUSIC, MUSIC, COAT, COAT, HAT, CAT, CAR, f"{HAT[:-1]} nu.", f"{CAT[:-1]} nu."]
    store(write(folder / "0.txt", *lines))
    store(folder, lexicon=second)
    ask("MATCH (s:Sentence {corpus: $corpus})-[:HAS]->(c) SET c.note = s.text + c.start, s.note = s.text", write=True)
    notes = """MATCH (:Document {corpus: $corpus})-[:HAS]->(s)-[:HAS]->(c)
               RETURN s.note = s.text AND c.note = s.text + c.start"""
    expected = Counter(map(tuple, ask(notes))), counts(), counts("fil")
    for _ in range(6):
        dice.shuffle(lines)
        names = [file.name for file in folder.iterdir()]
        cuts = sorted(dice.choices(range(len(lines) + 1), k=len(names)))
        for name, start, stop in zip([*names, f"{len(names)}.txt"], [0, *cuts], [*cuts, None], strict=True):
            write(folder / name, *lines[start:stop])
        store(folder)
        assert (Counter(map(tuple, ask(notes))), counts(), counts("fil")) == expected
