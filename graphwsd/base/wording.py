"""Text for people to read."""


def counted(number: int, noun: str) -> str:
    """`1 word`, or `1,200 words`."""
    return f"{number:,} {noun}{'s' * (number != 1)}"


def printable(text: str) -> str:
    """With spaces for control characters, so that a user's text cannot break a line or steer the terminal."""
    return text if text.isprintable() else "".join(letter if letter.isprintable() else " " for letter in text)
