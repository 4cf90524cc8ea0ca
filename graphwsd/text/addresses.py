"""Where an e-mail or web address ends."""

import numpy as np

from graphwsd.base.kernels import Bytes, Records, as_array, inlined
from graphwsd.text.grid import starts_with
from graphwsd.text.letters import DIGIT, letter_at

_LONGEST = 2000  # bytes
_AT, _DOT, _SLASH = b"@./"
_SCHEME, _WEB = as_array(b"://"), as_array(b"www.")
# Endings that are no word, so that a missing space after a full stop does not make an address.
_ENDINGS = "com org net edu gov info html htm php pdf se uk eu fi dk cn io"
_DOMAINS = as_array(b"".join(ending.encode().ljust(8) for ending in _ENDINGS.split())).reshape(-1, 8)

JOINS = np.isin(np.arange(256), as_array(b".@:_-+"))
"""The bytes that can follow the first letters of an address."""
_INSIDE = JOINS | np.isin(np.arange(256), as_array(b"/?=&#%~"))
_INSIDE_PATH = _INSIDE | np.isin(np.arange(256), as_array(b"(),;!*$"))


@inlined
def address_end(letters: Records, data: Bytes, start: int, limit: int) -> tuple[int, bool]:
    """Where the letters and signs from `start` end, less any signs at the end, and whether they are an address."""
    at = end = start
    has_mailbox, has_path, found = False, False, starts_with(data, start, limit, _WEB)
    while at < min(limit, start + _LONGEST):
        kind, _, _, after = letter_at(letters, data, at)
        if kind >= DIGIT:
            end = after
        elif not (_INSIDE_PATH[data[at]] if found and has_path else _INSIDE[data[at]]):
            break
        elif data[at] == _DOT and after < limit and letter_at(letters, data, after)[0] >= DIGIT:
            found |= has_mailbox or (not has_path and _is_domain(letters, data, at, limit))
        else:
            found |= starts_with(data, at, limit, _SCHEME)
            has_mailbox, has_path = has_mailbox or data[at] == _AT, has_path or data[at] == _SLASH
        at = after
    return end, found


@inlined
def _is_domain(letters: Records, data: Bytes, dot: int, limit: int) -> bool:
    end = dot + 1
    while end < min(limit, dot + _DOMAINS.shape[1]) and ord("a") <= data[end] <= ord("z"):
        end += 1
    size, found = end - dot - 1, False
    if end == limit or letter_at(letters, data, end)[0] < DIGIT:
        for domain in _DOMAINS:
            found |= domain[size] == ord(" ") and starts_with(data, dot + 1, end, domain[:size])
    return found and size > 0
