"""Lexicons small enough to check by hand. A vector is one topic's axis, so a topic's words pull to its senses."""

import io
from collections import Counter

import numpy as np
import pytest

from graphwsd.lexicons.lexicon import Lemma, Lexicon, Sense
from graphwsd.tagging import Tagger
from graphwsd.tagging.model_folder import write_model
from graphwsd.tagging.weights import Scoring, Weights

# lemma | pos | sense:topic ... | inflections | forms in compounds
SWEDISH = """
rock | nn | rock..1:clothes rock..2:music | rocken, rockar | rock
band | nn | band..1:clothes band..2:music | bandet | band
gitarr | nn | gitarr..1:music | gitarren, gitarrer | gitarr
kappa | nn | kappa..1:clothes | kappan | kapp
konsert | nn | konsert..1:music | | konsert
låda | nn | låda..1: | lådan | låd
spela | vb | spela..1:music | spelar, spelade
äta | vb | äta..1: | äter
upp | ab | upp..1:
äta upp | vbm | äta_upp..1: | äter upp
New York | pmm | New_York..1:
tiga | vb | tiga..1: | tiger
tiger | nn | tiger..1: | tigern
björn | nn | björn..1: | björnen
Björn | pm | Björn..1:
plan | nn | plan..1: | planen
plan | nn | plan..2: | planet
han | pn | han..1:
en | al | en..2:
en | nn | en..3: | enen
för | pp | för..1:
för | nn | för..4: | fören
vara | vb | vara..1: | är, var
var | nn | var..2: | varet
jul | nn | jul..1:
jul. | nna | juli..1:
t.ex. | aba | till_exempel..1:
e-post | nn | e-post..1:
t.o.m. | aba | till_och_med..1:
EU | pma | EU..1:
Eu | nna | europium..1: | Eu:s
hälsa | nn | hälsa..2: | | hälso
regering | nn | regering..1: | regeringen
ring | nn | ring..1: | ringen
"""
ENGLISH = """
A | n | vitamin_a%1:
in | n | inch%1:
He | n | helium%1:
US | n | united_states%1:
don | n | don%1:
be | v | be%2: | is, was
can | n | can%1:
dog | n | dog%1: | dogs
book | n | book%1: | books
book | v | book%2: | books, booked
give | v | give%2: | gave
give up | v | give_up%2: | gave up
cook | n | cook%1:
Cook | n | captain_cook%1:
apple | n | apple%1:
cafe | n | cafe%1:
mail | n | mail%1:
y | n | y%1:
cooperate | v | cooperate%2:
birth control | n | birth_control%1:
earth | n | earth%1:soil
Earth | n | earth%1:planet:sky
"""
CHINESE = """
苹果 | n | 苹果-1:food 苹果-2:phone
吃 | v | 吃-1:food
手机 | n | 手机-1:phone
手 | n | 手-1:
的 | n | 的-1:
"""
FRENCH = """
avocat | n | avocat.1:
eau | n | eau.1:
l | n | l.1:
aujourd'hui | r | aujourdhui.1:
"""
ODD = r"""
bank |  | say"so\:money a=b¦c:water | banken
geld |  | geld:money
"""


def build(language, table, scoring):
    lemmas, topics, named = [], {}, Counter()
    for line in table.strip().splitlines():
        form, pos, senses, inflections, parts = [*map(str.strip, line.split("|")), "", ""][:5]
        own = dict(sense.replace("¦", "|").rsplit(":", 1) for sense in senses.split())
        topics |= own
        named[form, pos] += 1
        lemgram = f"{form}..{pos}.{named[form, pos]}"
        forms = [tuple(filter(None, map(str.strip, cell.split(",")))) for cell in (inflections, parts)]
        lemmas.append(Lemma(form, pos, lemgram, tuple(own), tuple(range(1, len(own) + 1)), *forms))
    lexicon = Lexicon(language, [Sense(sense, topic) for sense, topic in topics.items()], lemmas)
    axes = sorted(set(topics.values()) - {""})
    vectors = {sense: np.array([topic == axis for axis in axes], np.float32) for sense, topic in topics.items()}
    weights = Weights(
        sense_vectors=np.array([vectors[sense.id] for sense in lexicon.senses]),
        context_vectors=np.array([2 * np.mean([vectors[s] for s in x.senses], axis=0) for x in lexicon.lemmas]),
        priors=np.array([-0.2 * rank for lemma in lexicon.lemmas for rank in lemma.ranks], np.float32),
        lemma_priors=np.zeros(len(lemmas), np.float32),
        scoring=scoring,
        recipe={"method": "by hand"},
    )
    return lexicon, weights


@pytest.fixture(name="build")
def builder():
    return build


@pytest.fixture(scope="session")
def swedish_model():
    return build("sv", SWEDISH, Scoring(window=5, decay=0.5, far_window=12, far_weight=0.05))


@pytest.fixture(scope="session")
def folder_of(tmp_path_factory):
    def folder_of(lexicon, weights):
        folder = tmp_path_factory.mktemp("tagging") / "model"
        write_model(lexicon, weights, folder, origin={"revision": "first"})
        return folder

    return folder_of


@pytest.fixture(scope="session")
def folder(folder_of, swedish_model):
    return folder_of(*swedish_model)


@pytest.fixture(scope="session")
def swedish(folder):
    return Tagger(folder)


@pytest.fixture(scope="session")
def english(folder_of):
    return Tagger(folder_of(*build("en", ENGLISH, Scoring())))


@pytest.fixture(scope="session")
def chinese(folder_of):
    return Tagger(folder_of(*build("zh", CHINESE, Scoring())))


@pytest.fixture(scope="session")
def french(folder_of):
    return Tagger(folder_of(*build("fr", FRENCH, Scoring())))


@pytest.fixture(scope="session")
def odd(folder_of):
    """A user's lexicon, with no parts of speech and with ids that need escapes."""
    return Tagger(folder_of(*build("de", ODD, Scoring())))


@pytest.fixture(scope="session")
def tag_file(swedish, tmp_path_factory):
    """Tags some text or bytes as a file with the given suffix, and gives the output."""
    scratch = tmp_path_factory.mktemp("files")

    def tag_file(content, suffix=".txt", *, tagger=swedish, **options):
        path, output = scratch / f"input{suffix}", io.BytesIO()
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        tagger.tag_files([path], output, **options)
        return output.getvalue().decode()

    return tag_file
