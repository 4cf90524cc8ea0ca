"""Parts of speech: the tags that the reader uses, and what taggers' and lexicons' names for them mean."""

import numpy as np
from numpy.typing import NDArray

# Tags. The plural, the verb forms and the auxiliaries have their own, since their neighbours differ.
TAGS = "NOUN NOUNS NAME VERB VERBS VERBED VERBING ADJ ADV DET PRON OBJ ADP TO MODAL BE HAVE CONJ NUM END ANY".split()  # noqa: SIM905
NOUN, NOUNS, NAME, VERB, VERBS, VERBED, VERBING, ADJ, ADV = range(9)
DET, PRON, OBJ, ADP, TO, MODAL, BE, HAVE, CONJ, NUM, END, ANY = range(9, len(TAGS))

_BROADER = {NOUNS: NOUN, VERBS: VERB, VERBED: VERB, VERBING: VERB, OBJ: PRON, TO: CONJ, BE: MODAL, HAVE: MODAL}
WORD_CLASS = np.array([_BROADER.get(tag, tag) for tag in range(len(TAGS))])
CLOSED = (DET, PRON, ADP, CONJ)

# Universal tags, WordNet's, SALDO's, the Stockholm-Umeå corpus's, the open classes of the Penn Treebank, TreeTagger
# and CLAWS, and the names that people give them.
_SALDO = {NOUN: "nn", NAME: "pm", VERB: "vb", ADJ: "av", ADV: "ab", DET: "al", PRON: "pn", ADP: "pp", NUM: "nl"}
_NAMES = {
    NOUN: "noun n subst substantiv nns nn0 nn1 nn2",
    NAME: "propn name np nps nnp nnps np0 np1",
    VERB: "verb v vbd vbg vbn vbp vbz vv vv0 vvb vvd vvg vvi vvn vvp vvz",
    ADJ: "adj adjective adjektiv a s j jj jjr jjs aj0 pc",
    ADV: "adv adverb r ha pl rb rbr rbs rp av0 avp",
    DET: "det article dt hd",
    PRON: "pron pronoun hp ps hs",
    ADP: "adp prep preposition",
    MODAL: "aux md",
    CONJ: "conj cconj sconj conjunction part prt ie kn kna knm sn snm",
    NUM: "num numeral rg ro",
    END: "punct . mad mid pad intj in inm",
}
CLASS_OF = {name: tag for tag, names in _NAMES.items() for name in names.split()} | {
    name + kind: tag for tag, name in _SALDO.items() for kind in ("", "m", "a", "h")
}
PARTICLES = ("pl", "rp", "avp", "prt", "compound:prt", "vpl", "svp")
"""The tags and dependency relations which say that a word belongs to a verb."""
AFFIXES = ("sxc", "mxc")

# Where taggers and lexicons draw their lines differently: a given class, and those that will do instead.
_NEIGHBOURS = {
    NOUN: (NAME, ADJ),
    NAME: (NOUN,),
    ADJ: (VERB, ADV, PRON, NUM, NOUN),
    ADV: (ADJ, ADP, CONJ),
    MODAL: (VERB,),
    DET: (PRON, ADJ, NUM),
    PRON: (DET, CONJ),
    ADP: (CONJ, ADV),
    CONJ: (ADP, ADV),
    NUM: (DET, ADJ),
}


NEARLY, FULLY = 1, 2


def _fit(given: int, tag: int) -> int:
    if given in (ANY, WORD_CLASS[tag]):
        return FULLY
    return NEARLY if tag == ANY or WORD_CLASS[tag] in _NEIGHBOURS.get(given, ()) else 0


FIT = np.array([[_fit(given, tag) for tag in range(len(TAGS))] for given in range(len(TAGS))])
"""How well a reading's tag (column) meets a given word class (row): not at all, nearly, or fully."""

_OWN_FORMS = {NOUN: 0.7, VERB: 0.3}
_INFLECTED_FORMS = {NOUNS: 0.25, VERBS: 0.3, ADJ: 0.7}
_ENGLISH_FORMS = {NOUNS: 0.3, VERBS: 0.12, VERBED: 0.38, VERBING: 0.2, ADJ: 0.05, ADV: 0.05}


def inflected_tag(language: str, word_class: int, form: str) -> int:
    """The tag of a form other than its lemma's own."""
    if word_class == VERB and language == "en":
        verb = form.partition(" ")[0]
        return VERBING if verb.endswith("ing") else VERBS if verb.endswith("s") else VERBED
    return {NOUN: NOUNS, VERB: VERBS}.get(word_class, word_class)


def form_shares(language: str, tags: NDArray[np.uint8], cited: NDArray[np.bool_]) -> NDArray[np.float64]:
    """How much of its lemma's use a form has, by its tag and by whether it is the lemma's own."""
    own, inflected = (
        np.array([shares.get(tag, rest) for tag in range(len(TAGS))])
        for shares, rest in ((_OWN_FORMS, 1.0), (_ENGLISH_FORMS if language == "en" else _INFLECTED_FORMS, 0.1))
    )
    return np.where(cited, own[tags], inflected[tags])
