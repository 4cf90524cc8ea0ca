"""Telling a user who gave one kind of lexicon file for another where it belongs."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from graphwsd.base.errors import InputError
from graphwsd.base.files import Source

_START_BYTES = 1 << 14
_SALDO_COMMAND = "`graphwsd load saldo saldo.xml --morphology saldom.xml`"


class Kind(NamedTuple):
    sign: bytes
    """A pattern for something that stands near the start of such a file, in XML or as a table."""
    advice: str


WORDNET = Kind(rb"<Lemma\s[^<>]*writtenForm=", "this is a wordnet in WN-LMF, which goes to `graphwsd load wordnet`")
SALDO = Kind(
    rb"<Sense\s+id=.[^<>\s]+\.\.\d|^[^\s,;]+\.\.\d+[\t,;][^\s,;]+\.\.\d+[\t,;]",
    f"this is SALDO's file of senses (saldo.xml), and its morphology (saldom.xml) is another file: {_SALDO_COMMAND}",
)
MORPHOLOGY = Kind(
    rb"<WordForm>|<wf>|^[^\n\t,;]+[\t,;][^\s,;]+\.\.[a-z]+\.\d",
    f"this is SALDO's morphology (saldom.xml), and its senses are in another file (saldo.xml): {_SALDO_COMMAND}",
)


@contextmanager
def expecting(kind: Kind | None, source: Source) -> Iterator[None]:
    """If reading fails and the file looks like another kind, give that as the cause."""
    start = source.peek()[:_START_BYTES]
    try:
        yield
    except InputError as error:
        found = next((one for one in (WORDNET, SALDO, MORPHOLOGY) if re.search(one.sign, start, re.MULTILINE)), kind)
        if found is None or found is kind:
            raise
        raise InputError(source.name, None, found.advice) from error
