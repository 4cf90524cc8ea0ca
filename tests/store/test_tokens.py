"""Storing tokenised text."""

import pytest

SENTENCES = ["Ja , rocken har knappar .", "Ja , bandet spelade rock .", "Katten åt inte upp brödet ."]
TEXTS = "MATCH (s:Sentence {corpus: $corpus}) RETURN s.text AS text"
WORDS = """MATCH (s:Sentence {corpus: $corpus})-[:HAS]->(c:Context) WHERE c.lemma = $lemma
RETURN substring(s.text, c.start, c.stop - c.start) AS word, c.note AS note ORDER BY word"""


def save(file, misc):
    """With `misc` on each token before a punctuation mark."""
    lines = []
    for forms in map(str.split, SENTENCES):
        for number, (form, following) in enumerate(zip(forms, [*forms[1:], "x"], strict=True), 1):
            lines.append("\t".join([str(number), form, *"_______", "_" if following.isalpha() else misc]))
        lines.append("")
    file.write_text("\n".join(lines), "utf-8")


@pytest.mark.parametrize("loading", [False, True])
def test_a_sentence_that_was_stored_with_spaces_keeps_them_if_it_has_users_work(client, trained, tmp_path, loading):
    file, corpus = tmp_path / "a.conllu", f"{trained}-text"

    def store(misc):
        save(file, misc)
        if loading:
            client.load_corpus(file, name=corpus, language="sv", targets=["rock"])
        else:
            client.disambiguate_files(trained, file, store=corpus)

    store("_")
    note = "MATCH (:Sentence {corpus: $corpus, text: $text})-[:HAS]->(c:Context {lemma: 'rock'}) SET c.note = 'mine'"
    client.query(note, corpus=corpus, text=SENTENCES[0], write=True)
    for _ in range(2):
        store("SpaceAfter=No")
        texts = set(client.query(TEXTS, corpus=corpus).text) - {"Katten åt inte upp brödet."}
        assert texts == {SENTENCES[0], "Ja, bandet spelade rock."}
        words = client.query(WORDS, corpus=corpus, lemma="rock").fillna("")
        assert words.to_numpy().tolist() == [["rock", ""], ["rocken", "mine"]]


def test_a_parted_verb_is_stored_at_its_first_part_and_an_unsure_word_not_at_all(client, trained, tmp_path):
    save(file := tmp_path / "a.conllu", "SpaceAfter=No")
    client.disambiguate_files(trained, file, store=(corpus := f"{trained}-text"), min_probability=1)
    assert "Katten åt inte upp brödet." in set(client.query(TEXTS, corpus=corpus).text)
    assert client.query(WORDS, corpus=corpus, lemma="äta upp").word.tolist() == ["åt"]
    assert "rocken" not in set(client.query(WORDS, corpus=corpus, lemma="rock").word)
