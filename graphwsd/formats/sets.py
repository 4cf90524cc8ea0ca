"""Sets as CWB and Sparv write them, between bars and perhaps with scores: `|fil..4:0.661|fil..1:0.339|`."""

import numpy as np

from graphwsd.base.kernels import Bytes, inlined
from graphwsd.formats.results import put_digits
from graphwsd.formats.tags import position_of

SPARV_DECIMALS = 3
NOT_SCORED = b"-1.000"

BAR, _COLON, _DOT, _MINUS, _ZERO, _NINE = b"|:.-09"


@inlined
def member_ends(data: Bytes, start: int, stop: int) -> tuple[int, int]:
    """Where a member ends without its score, and without its reference to another token too, as in `äga_rum..1:5`."""
    unscored = _without_number(data, start, stop, True)
    return unscored, _without_number(data, start, unscored, False)


@inlined
def _without_number(data: Bytes, start: int, stop: int, decimal: bool) -> int:
    """Where the member stops without a last `:-0.5` or, unless `decimal`, a last `:5`."""
    at, dots = stop - 1, 0
    while at > start and (_ZERO <= data[at] <= _NINE or data[at] == _DOT or data[at] == _MINUS):
        at, dots = at - 1, dots + int(data[at] == _DOT)
    if not (start < at < stop - 1 and data[at] == _COLON and dots == int(decimal)):
        return stop
    in_sense_key = not decimal and position_of(data[:at], start, ord("%")) < at  # WordNet's can end in `:01`
    return stop if in_sense_key else at


@inlined
def put_score(out: Bytes, at: int, probability: float, decimals: int) -> int:
    whole = 10**decimals
    scaled = int(np.rint(probability * whole))
    out[at], out[at + 1], out[at + 2] = _COLON, _ZERO + int(scaled >= whole), _DOT
    return put_digits(out, at + 3, scaled, decimals)
