"""The keys of a lexicon's nodes."""

from graphwsd.lexicons.lexicon import Lemma


def sense_key(lexicon: str, sense_id: str) -> str:
    return f"{lexicon}/sense/{sense_id}"


def synset_key(lexicon: str, synset_id: str) -> str:
    return f"{lexicon}/synset/{synset_id}"


def lemma_key(lexicon: str, lemma: Lemma) -> str:
    return f"{lexicon}/lemma/{lemma.form}|{lemma.pos}|{lemma.lemgram}"


def lexicon_of(key: str) -> str:
    return key.partition("/")[0]
