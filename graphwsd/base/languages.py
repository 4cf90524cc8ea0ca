"""Language codes."""

import re

from graphwsd.base.errors import GraphwsdError

_SHORT_CODES = {"cmn": "zh", "zho": "zh", "eng": "en", "swe": "sv", "arb": "ar", "zsm": "ms"}


def base_language(language: str) -> str:
    """The code without its region or script: `zh` for `zh-TW` or `cmn-Hans`, and `sv` for `sv_SE`."""
    if not (match := re.fullmatch(r"([a-z]{2,3})(?:[-_]\w+)*", language.lower())):
        raise GraphwsdError(f"{language!r} is not a language code, such as en, sv or zh")
    return _SHORT_CODES.get(match[1], match[1])
