"""English inflection. A wordnet lists irregular forms only, and the tagger finds a word by its form."""

import re
from collections.abc import Mapping, Sequence

from graphwsd.lexicons.lexicon import Lemma

Irregular = Mapping[tuple[str, str], Sequence[str]]
"""Listed forms, by lower-cased lemma and part of speech."""

_PREPOSITIONS = {"of", "in", "at", "on", "for", "to", "by", "with", "de"}
_AFTER_THE_NOUN = {"general", "martial", "laureate", "public", "royal", "apparent", "presumptive", "elect", "errant"}
_AFTER_THE_NOUN |= {"major", "superior", "designate", "up", "by", "on", "in"}
_DOUBLES = re.compile(r"(?:[^aeiou]|qu)*[aeiou][bdfgklmnprstvz]")  # one syllable, with a short vowel
_SYLLABLE = re.compile(r"[aeiouy]+(?<!e$)")


def inflected(lemmas: list[Lemma], irregular: Irregular) -> list[Lemma]:
    """The lemmas with their listed and their regular forms."""
    grammar = _Grammar(lemmas, irregular)
    return [Lemma(*lemma[:5], tuple(sorted(grammar.forms(lemma.form, lemma.pos)))) for lemma in lemmas]


class _Grammar:
    def __init__(self, lemmas: list[Lemma], irregular: Irregular) -> None:
        self.irregular = irregular
        self.known = {(lemma.form, lemma.pos) for lemma in lemmas}
        self.listed = {(form, pos) for (_, pos), forms in irregular.items() for form in forms}

    def forms(self, lemma: str, pos: str) -> set[str]:
        forms = self._listed(lemma, pos)
        words = lemma.split(" ")
        if len(words) == 1 or pos in ("n", "v"):
            for at in self._heads(words, pos):
                for form in (*self._listed(words[at], pos), *self._regular(words[at], pos)):
                    forms.add(" ".join([*words[:at], form, *words[at + 1 :]]))
        return forms - {lemma}

    def _heads(self, words: list[str], pos: str) -> list[int]:
        """The words that inflect: *gave* up, test *drives*, *points* of view, field *mice*, *attorneys* general."""
        last = len(words) - 1
        if pos == "v" and (words[0], "v") in self.known:
            return [0]
        if pos == "n" and last and words[last].lower() in _AFTER_THE_NOUN:
            return [last - 1, last]
        return [next((at - 1 for at in range(1, last) if words[at] in _PREPOSITIONS), last)]

    def _listed(self, word: str, pos: str) -> set[str]:
        forms = self.irregular.get((word.lower(), pos), ())
        return {word[0] + form[1:] if word[0].lower() == form[0] else form for form in forms}

    def _regular(self, word: str, pos: str) -> list[str]:
        # No plural of a symbol, or "as", "is" and "us" would be nouns.
        if not word[-1:].isalpha() or (len(word) < 3 and pos != "v"):
            return []
        if pos == "n":
            forms = _with_s(word) + [word[:-3] + "men"] * word.endswith("man")
        elif pos == "v":
            # "bed" and "seed" are verbs of their own.
            past = [form for form in self._with_ending(word, pos, "ed") if (form, pos) not in self.known]
            forms = _with_s(word) + past + self._with_ending(word, pos, "ing")
        elif pos == "a" and len(_SYLLABLE.findall(word)) <= 2 and word.isalpha() and word.islower():
            # "number", "owner" and "forest" compare nothing.
            graded = self._with_ending(word, pos, "er") + self._with_ending(word, pos, "est")
            forms = [form for form in graded if (form, "n") not in self.known or (form, "a") in self.known]
        else:
            forms = []
        return [form for form in forms if (form, pos) not in self.listed]

    def _with_ending(self, word: str, pos: str, ending: str) -> list[str]:
        if word + word[-1] + ending in self.irregular.get((word, pos), ()) and len(_SYLLABLE.findall(word)) < 2:
            return []  # "hopped", and not "hoped"; but "travelled" is also "traveled"
        if _DOUBLES.fullmatch(word) and not self._is_strong(word, pos, ending):
            return [word + word[-1] + ending]  # WordNet lists most of these, but not "gutted"
        if ending != "ing":
            return [(word[:-1] + "i" if _ends_in_consonant_y(word) else word.removesuffix("e")) + ending]
        if word.endswith("ie"):
            return [word[:-2] + "ying"]
        keeps_e = word.endswith(("ee", "oe", "ye")) or len(word) < 3
        return [(word if keeps_e else word.removesuffix("e")) + ending]

    def _is_strong(self, word: str, pos: str, ending: str) -> bool:
        return ending != "ing" and bool(self.irregular.get((word, pos)))


def _ends_in_consonant_y(word: str) -> bool:
    return word[-1] == "y" and word[-2:-1] not in "aeiou"


def _with_s(word: str) -> list[str]:
    if _ends_in_consonant_y(word):
        return [word[:-1] + "ies"]
    if word.endswith(("o", "ch")) and len(word) > 2:  # heroes and pianos, churches and monarchs
        return [word + "s", word + "es"]
    return [word + ("es" if word.endswith(("s", "x", "z", "sh", "o")) else "s")]
