"""The commonest words' parts of speech, which no lexicon's counts reveal.

A line gives the tags that its words have, with their shares.
"""

_ENGLISH = """
DET = a an the every each my your his its our their whose another any some no either neither 's
DET .7 PRON .3 = this these those which what all both whatever
DET .3 PRON .2 CONJ .5 = that
DET .6 OBJ .4 = her
PRON = i he she we they who someone somebody anyone anybody everyone everybody nobody none
PRON .6 OBJ .4 = it you
OBJ = me him them whom myself yourself himself herself itself ourselves yourselves themselves
OBJ .9 NAME .1 = us
OBJ = yours hers ours theirs
PRON .5 OBJ .5 = something anything everything nothing
OBJ .3 NOUN .7 = mine
PRON .8 ADV .2 = there
ADP = of in on at by for from with without within into onto upon among amongst between through during
ADP = against toward towards across per via despite beside amid throughout beyond unlike than as
ADP = after beneath under
ADP .85 ADV .15 = about above along around before behind below off over up down out
ADP .7 VERB .25 ADJ .05 = like
ADP .5 ADJ .35 NOUN .15 = near past inside outside
ADP .4 TO .6 = to
CONJ = and or but nor if because although though unless whether whereas while until till since
CONJ = when where why how whenever wherever
CONJ .5 ADV .5 = so
MODAL = could would should shall must ought cannot 'll 'd
MODAL .99 NOUN .01 = can might
MODAL .9 NAME .1 = may
MODAL .95 NOUN .05 = will
MODAL = can't won't couldn't wouldn't shouldn't mustn't don't doesn't didn't shan't n't ca_n't wo_n't
MODAL .65 VERB .35 = do
MODAL .75 VERBS .25 = does
MODAL .7 VERBED .3 = did
BE = am is are was were be been 're 'm isn't aren't wasn't weren't ain't
BE .95 NOUN .05 = being
HAVE .65 VERB .35 = have
HAVE .7 VERBS .3 = has
HAVE .7 VERBED .3 = had
HAVE = 've hasn't haven't hadn't
NUM .7 PRON .3 = one
NAME = mr. mrs. ms. dr. prof.
"""
_SWEDISH = """
DET .95 NUM .05 = en ett
DET .6 PRON .4 = den de denna detta dessa alla någon något några ingen inget inga vilken vilket vilka
DET .2 PRON .8 = det
DET = sin sitt sina hennes dess deras din dina er ert era mina vårt våra varje samma
DET .9 NAME .1 = hans
DET .7 ADV .25 NOUN .05 = mitt
DET .95 NOUN .05 = min
DET .85 NOUN .15 = vår
PRON = jag du han hon vi ni vad vem
PRON .93 NOUN .07 = man
OBJ = sig mig dig oss dem honom henne
ADP = i från mellan genom hos inom enligt
ADP .93 ADV .07 = på av till med efter över vid ur
ADP .8 ADV .08 VERBS .12 = åt
ADP .98 NOUN .02 = under mot
ADP .9 CONJ .04 ADV .05 VERBS .01 = för
ADP .6 CONJ .35 ADV .05 = om
ADP .5 CONJ .5 = utan
TO = att
CONJ = och eller men som samt eftersom medan
CONJ .7 ADV .3 = när än
ADV .75 CONJ .23 VERB .02 = så
ADV .8 CONJ .2 = då sedan
ADV = inte nu där här bara också även ju redan mer mest aldrig alltid ofta hur kanske
VERBS = är har hade kan ska skall skulle vill måste blir blev kommer finns gör bör varit
VERBS .88 ADV .08 PRON .04 = var
VERBS .97 NOUN .03 = får
VERB .96 NOUN .04 = vara
VERB .8 ADJ .2 = få
VERB = ha bli
"""
_CHINESE = """
ADP = 的 地 得 之 了 着 过 吗 呢 吧 啊 在 于 从 向 把 被 以 为 所 等 是
CONJ = 和 与 及 或 而 但 就 也 都
PRON = 我 你 他 她 它 其 这 那 个
"""


def listed_words(language: str) -> dict[str, dict[str, float]]:
    """Each listed word's tags and their shares. Most languages have no list."""
    words: dict[str, dict[str, float]] = {}
    for line in {"en": _ENGLISH, "sv": _SWEDISH, "zh": _CHINESE}.get(language, "").strip().splitlines():
        tags, forms = (side.split() for side in line.split("="))
        shares = [float(share) for share in tags[1::2] or "1"]
        words |= {form: dict(zip(tags[::2], shares, strict=True)) for form in forms}
    return words
