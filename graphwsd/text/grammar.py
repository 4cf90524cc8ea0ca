"""Parts of speech: what their names mean, and which tends to follow which."""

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
    ADV: "adv adverb r ha pl rb rbr rbs av0",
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
AFFIXES = ("sxc", "mxc")

# Where taggers and lexicons draw their lines differently: a given class, and those that will do instead.
_NEIGHBOURS = {
    NOUN: (NAME,),
    NAME: (NOUN,),
    ADJ: (VERB, ADV, PRON, NUM),
    ADV: (ADJ, ADP, CONJ),
    MODAL: (VERB,),
    DET: (PRON, ADJ, NUM),
    PRON: (DET, CONJ),
    ADP: (CONJ, ADV),
    CONJ: (ADP, ADV),
    NUM: (DET, ADJ),
}


def _fit(given: int, tag: int) -> int:
    if given in (ANY, WORD_CLASS[tag]):
        return 2
    return int(tag == ANY or WORD_CLASS[tag] in _NEIGHBOURS.get(given, ()))


FIT = np.array([[_fit(given, tag) for tag in range(len(TAGS))] for given in range(len(TAGS))])
"""How well a reading's tag (column) meets a given word class (row): not at all, nearly, or fully."""

# How many times likelier the column's tag is after the row's than at large. Set by rule of thumb.
_ENGLISH = """
         NOUN NOUNS NAME VERB VERBS VERBED VERBING ADJ  ADV  DET  PRON OBJ  ADP  TO   MODAL BE   HAVE CONJ NUM  END
NOUN     .7   1.2   .2   .08  1.2   .8     .6      .12  .55  .15  .3   .1   2.2  1.3  1.3   1.6  1.4  1.5  .3   2
NOUNS    .08  .1    .1   1.3  .15   1.3    1       .2   .9   .15  .3   .1   2.1  1.5  2     1.9  2.3  1.6  .2   2.1
NAME     .45  .5    5    .15  1.4   1.2    .2      .15  .35  .1   .15  .1   .6   .3   1     1.3  1.5  1.1  .9   2
VERB     .45  .8    .35  .08  .05   .3     .8      .9   1.6  2.4  1    7    1.3  2.2  .1    .15  .15  .9   .9   .7
VERBS    .35  .5    .6   .04  .04   .35    .7      .8   1.7  2.4  1.8  4    1.3  3    .1    .15  .1   1.2  .9   .9
VERBED   .35  .5    .5   .03  .03   .25    .8      .55  1.7  1.4  1    3.5  2.8  3.2  .1    .15  .1   .8   .9   .9
VERBING  .75  1.3   .4   .04  .05   .3     .2      .9   1.3  2    .5   4.5  1.8  3    .1    .15  .1   .7   .8   .7
ADJ      3.1  4.2   .7   .03  .05   .06    .25     .95  .15  .05  .15  .05  .65  1.6  .08   .1   .08  .7   .5   .7
ADV      .07  .1    .15  2.4  1.7   3.2    2.3     1.9  1.8  .6   .9   .2   1.2  1.2  .8    .7   .9   .9   1    1.1
DET      3.4  1.8   1.4  .01  .03   .2     .45     3.4  .3   .03  .02  .02  .06  .02  .01   .02  .01  .03  1.2  .1
PRON     .02  .02   .02  4    5     4.5    .15     .1   1.5  .08  .2   .1   .12  .1   10    8    11   .1   .05  .2
OBJ      .06  .1    .05  1    .3    .4     1.2     .5   2.5  .8   .3   .3   2    5    .3    .3   .3   1.4  .3   2.4
ADP      .9   1.2   1.8  .01  .02   .1     2.2     1.3  .35  3.6  .5   3    .15  .1   .02   .03  .03  .1   2.7  .15
TO       .25  .4    .6   13   .02   .05    .5      .4   .35  1.3  .1   2.2  .03  .02  .02   2    1.5  .03  1.5  .1
MODAL    .02  .02   .05  13   .02   .05    .03     .05  4.5  .1   .9   .1   .04  .1   .02   7    5    .03  .02  .2
BE       .15  .15   .2   .06  .03   4.5    6       2.6  4.2  1.7  .4   .3   .7   1.5  .02   .2   .05  .5   1    .3
HAVE     .03  .03   .05  1    .03   12     .03     .05  3    .05  .5   .05  .1   2.5  .02   7    .6   .05  .5   .15
CONJ     .8   1.1   1.3  1.1  1.1   1.2    1.6     1.5  1.4  1.7  4    .3   .35  .4   1.1   .8   1    .3   1.3  .12
NUM      1.4  4     .6   .05  .2    .2     .2      1    .3   .2   .2   .1   1    1    .2    .3   .3   .7   3    1.6
END      .4   .6    1.8  .45  .7    .75    1.6     .7   1.6  1.6  3.2  .1   .8   .4   .5    .55  .55  2.4  1    1
"""
# In Swedish, VERBS is every inflected form of a verb, and NOUNS of a noun. The verb comes second.
_SWEDISH = """
         NOUN NOUNS VERB VERBS ADJ ADV DET PRON OBJ ADP TO  CONJ END
NOUN     .15  .2    .3   1     .3  .7  .3  .5   .2  1.9 1.3 1.8  2
NOUNS    .15  .2    .7   1.5   .4  .9  .4  .4   .3  1.7 1   1.5  1.8
NAME     .3   .3    .5   1.8   .3  .7  .3  .4   .2  1   .5  1.3  2
VERB     .7   1.1   .2   .3    1.1 1.3 2.2 .8   4   1.5 1.5 .7   .8
VERBS    .5   .9    1.6  .4    1.1 2.2 1.7 2.2  3   1.1 1.8 .4   .5
ADJ      3.5  2.5   .15  .15   .8  .3  .15 .2   .1  .7  1.4 .8   .8
ADV      .3   .5    2.2  1.3   1.6 1.9 1.2 .8   .5  1.2 1.1 .7   .7
DET      3.8  1.5   .03  .15   4.5 .5  .2  .1   .1  .2  .1  .3   .1
PRON     .1   .15   1.7  4     .6  2   .5  .3   .5  .5  .5  .6   .4
OBJ      .3   .4    .8   .5    1   1.8 1.2 .3   .3  2.3 1.8 .9   1.5
ADP      1.8  2.4   .05  .08   1.3 .3  2.8 .6   2   .15 2.5 .25  .2
TO       .4   .7    9    .1    .5  .8  1.3 2.5  .2  .2  .1  .15  .1
CONJ     .8   1.1   1    1.5   1.2 1.2 1.4 2.3  .2  .5  .7  .25  .1
END      .5   1     .3   .7    .7  1.2 1.6 3    .1  .9  .7  1.8  1
"""

_OWN_FORMS = {NOUN: 0.7, VERB: 0.3}
_INFLECTED_FORMS = {NOUNS: 0.25, VERBS: 0.3, ADJ: 0.7}
_ENGLISH_FORMS = {NOUNS: 0.3, VERBS: 0.12, VERBED: 0.38, VERBING: 0.2, ADJ: 0.05, ADV: 0.05}


def affinity(language: str) -> NDArray[np.float64]:
    """The table for a language. In others, neighbours say nothing about a word's part of speech."""
    table = np.ones((len(TAGS), len(TAGS)))
    if text := {"en": _ENGLISH, "sv": _SWEDISH}.get(language):
        header, *rows = (line.split() for line in text.strip().splitlines())
        for tag, *values in rows:
            table[TAGS.index(tag), [TAGS.index(name) for name in header]] = [float(x) for x in values]
    return table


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
