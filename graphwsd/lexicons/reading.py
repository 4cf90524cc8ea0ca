"""What the readers of lexicon files share."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator

from graphwsd.base.files import Source
from graphwsd.lexicons.lexicon import Lemma


class LexiconFile(Source):
    """A file whose text comes composed (NFC) and with plain spaces, so that equal words are equal."""

    def blocks(self) -> Iterator[bytes]:
        held = ""  # the next block may start with this letter's accent
        for block in super().blocks():
            text = unicodedata.normalize("NFC", held + block.decode())
            text = text.replace("\xa0", " ").replace("\u202f", " ").replace("\u3000", " ")
            held = text[-1:]
            yield text[:-1].encode()
        yield held.encode()


def ranked_lemmas(words: Iterable[tuple[str, str, str]]) -> list[Lemma]:
    """Lemmas from (form, pos, sense), given best sense first. Forms that differ only in case share ranks."""
    ranks: dict[tuple[str, str], dict[str, int]] = defaultdict(dict)
    own: dict[tuple[str, str], dict[str, int]] = defaultdict(dict)
    for form, pos, sense in words:
        shared = ranks[form.lower(), pos]
        own[form, pos][sense] = shared.setdefault(sense, len(shared) + 1)
    return [Lemma(form, pos, "", tuple(senses), tuple(senses.values())) for (form, pos), senses in own.items()]
