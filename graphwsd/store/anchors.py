"""The keys of documents, sentences and contexts, and the anchors that tie users' work to the text.

    novels/stored/DOCUMENT/               a document keeps its key, whatever its file is called later
    novels/stored/DOCUMENT/TEXT.2         the second sentence in it whose text has the digest TEXT
    novels/stored/DOCUMENT/TEXT.2/14      the word that starts at character 14 of that sentence

An anchor, `TEXT` or `TEXT/14`, is what is left without the document and the count. It is the same for equal sentences.
"""

import base64
import hashlib
from collections.abc import Container
from itertools import count


def digest(text: str) -> str:
    return base64.urlsafe_b64encode(hashlib.blake2b(text.encode(errors="replace"), digest_size=9).digest()).decode()


def documents_prefix(corpus: str) -> str:
    """What the keys of all the corpus's documents, sentences and contexts start with."""
    return f"{corpus}/stored/"


def numbered(key: str, number: int) -> str:
    return key if number == 1 else f"{key}.{number}"


def free_key(key: str, taken: Container[str], end: str = "") -> str:
    return next(free for number in count(1) if (free := numbered(key, number) + end) not in taken)


def anchor_of(key: str) -> str:
    """Of a sentence or a context."""
    return "/".join(part.partition(".")[0] for part in key.split("/")[3:])


def document_of(key: str) -> str:
    return "/".join(key.split("/")[:3]) + "/"


def sentence_of(context: str) -> str:
    return context.rpartition("/")[0]


def start_of(context: str) -> int:
    return int(context.rpartition("/")[2].partition(".")[0])
