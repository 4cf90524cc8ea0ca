"""Text for people to read."""

import re

WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods")

# Control characters, bytes of a file's name that are not UTF-8, and the marks that reverse the direction of text.
_STEERING = re.compile(r"[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]|\r(?!\n)")


def counted(number: int, noun: str) -> str:
    """`1 word`, or `1,200 words`."""
    return f"{number:,} {noun}{'s' * (number != 1)}"


def line_word(file: str) -> str:
    """What the file's numbered lines are called."""
    return "row" if file.lower().endswith(WORKBOOK_SUFFIXES) else "line"


def harmless(text: str) -> str:
    r"""With control characters spelled out, as `\x1b`, so that it cannot steer a terminal. Tabs and line ends stay."""
    return _STEERING.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


def printable(text: str) -> str:
    """`harmless`, and on one line."""
    return text if text.isprintable() else harmless(re.sub(r"\s", " ", text))
