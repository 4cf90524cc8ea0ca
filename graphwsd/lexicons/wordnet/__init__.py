"""Wordnets: Princeton's files, WN-LMF, extra links, and borrowing an English wordnet's graph."""

import zipfile
from collections.abc import Iterable
from pathlib import Path

from graphwsd.base.files import StrPath
from graphwsd.base.garbage import collector_paused
from graphwsd.lexicons.lexicon import Lexicon
from graphwsd.lexicons.wordnet.borrowing import borrow, can_borrow
from graphwsd.lexicons.wordnet.links import LINK, with_links
from graphwsd.lexicons.wordnet.lmf import read_lmf
from graphwsd.lexicons.wordnet.princeton import read_archive, read_folder

__all__ = ["LINK", "borrow", "can_borrow", "read_wordnet", "with_links"]


@collector_paused()
def read_wordnet(path: StrPath, *, links: Iterable[StrPath] = (), encoding: str | None = None) -> Lexicon:
    """Read a folder or zip of Princeton's files, or a WN-LMF file, and the further links in `links`."""
    if Path(path).is_dir():
        lexicon = read_folder(Path(path), encoding)
    elif Path(path).is_file() and zipfile.is_zipfile(path):
        lexicon = read_archive(Path(path), encoding)
    else:
        lexicon = read_lmf(path, encoding)
    return with_links(lexicon, links, encoding=encoding)
