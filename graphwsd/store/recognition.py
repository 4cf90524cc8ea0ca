"""Which stored document an incoming one is, when files may have been edited, sorted, renamed, moved, split or joined.

Sentences decide before paths do. But while a stored document's own file is still in its place, no other file can be
that document, however like it: a corpus may hold the same text twice.
"""

import hashlib
import logging
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import islice, takewhile
from operator import eq
from pathlib import PurePath
from typing import NamedTuple

from graphwsd.base.wording import counted
from graphwsd.store.anchors import anchor_of, digest, documents_prefix, free_key
from graphwsd.store.contents import LEAVING, Document, StoredDocument, full_path
from graphwsd.store.graph import Graph

log = logging.getLogger(__name__)

_DOCUMENTS_A_QUERY = 1000
_SAMPLE = 64  # of a stored document's sentences
_RIVALS = 20  # a sentence of boilerplate can be in every document
_MOST, _NEARLY_ALL = 0.5, 0.9
_FEW = 3  # sentences, which two texts can share by chance
_MAY_BE_DOUBLED = (
    "the file of %s has gone, and most of its sentences are in these files too, so they count twice; "
    "if you renamed and edited it, store it once more under its old name"
)


class Incoming:
    """What one pass over a document's sentences tells."""

    def __init__(self, document: Document) -> None:
        self.document, self.length = document, 0
        self.anchors: set[str] = set()
        lines, letters = hashlib.sha256(), hashlib.sha256()
        for text, _ in document.sentences():
            self.length += 1
            self.anchors.add(digest(text))
            lines.update(text.encode(errors="replace") + b"\n")
            letters.update("".join(text.split()).encode(errors="replace"))
        self.file = digest(document.path or lines.hexdigest())
        self.digest = letters.hexdigest()
        """It is the same wherever a lexicon ends its sentences."""

    @cached_property
    def ordered(self) -> list[str]:
        return sorted(self.anchors)


class _Known(NamedTuple):
    document: StoredDocument
    sample: list[str]
    """The lowest anchors of its sentences. They are digests, so this is a random sample."""
    sentences: int
    tagged: bool


class Recognised(NamedTuple):
    documents: dict[str, Incoming]
    """By the key that each has or is to have."""
    superseded: list[str]
    """The keys of stored documents that none of them is, and whose place they take."""


def recognise(
    graph: Graph, corpus: str, stored: Sequence[StoredDocument], documents: Sequence[Document], *, loading: bool
) -> Recognised:
    """`load corpus` supersedes all that it loaded before, and `--store` just what has gone into the new files."""
    incoming = list(map(Incoming, documents))
    files = {new.file for new in incoming}
    eligible = [old for old in stored if old.file in files or (loading and old.loaded) or _has_gone(old)]
    left = {known.document.key: known for known in _sampled(graph, eligible)}
    keys = _paired(left, incoming, loading)
    if moved := [(old.name, keys[old.key].document.name) for old in stored if _has_moved(old, keys.get(old.key))]:
        log.info("recognised %s under a new name: %s is now %s", counted(len(moved), "document"), *moved[0])
    taken, paired = {old.key for old in stored}, set(keys.values())
    for new in incoming:
        if new not in paired and new.length:
            taken.add(key := free_key(documents_prefix(corpus) + new.file, taken, "/"))
            keys[key] = new
    if loading:
        return Recognised(keys, [key for key, known in left.items() if known.document.loaded])
    anchors = set().union(*(new.anchors for new in incoming)) if left else set()
    short = {frozenset(new.anchors) for new in incoming if len(new.anchors) < _FEW}
    within = {key: _share_within(known, anchors, short) for key, known in left.items()}
    superseded = []
    for old in stored:
        if old.key in keys:
            continue
        if old.file in files or old.state == LEAVING or within.get(old.key, 0) >= _NEARLY_ALL:
            superseded.append(old)
        elif within.get(old.key, 0) > _MOST:
            log.warning(_MAY_BE_DOUBLED, old.name)
    if superseded:
        log.info(
            "these files take the place of %s, such as %s", counted(len(superseded), "document"), superseded[0].name
        )
    return Recognised(keys, [old.key for old in superseded])


def _has_gone(old: StoredDocument) -> bool:
    """Its path may lead to another place now: through a link, or from another folder if schema 1 recorded it."""
    path = old.path and full_path(old.path)
    return not path or digest(path) != old.file


def _has_moved(old: StoredDocument, new: Incoming | None) -> bool:
    return new is not None and None not in (old.path, new.document.path) and old.file != new.file


def _sampled(graph: Graph, documents: list[StoredDocument]) -> Iterator[_Known]:
    by_key = {old.key: old for old in documents}
    for first in range(0, len(documents), _DOCUMENTS_A_QUERY):
        keys = [old.key for old in documents[first : first + _DOCUMENTS_A_QUERY]]
        for key, sentences, count, tagged in graph.read("documents_sample", keys=keys, size=_SAMPLE)[0]["rows"]:
            yield _Known(by_key[key], sorted(set(map(anchor_of, sentences))), count, tagged)


def _paired(left: dict[str, _Known], incoming: list[Incoming], loading: bool) -> dict[str, Incoming]:
    """By stored key. Those that find a partner are taken out of `left`."""
    holding: dict[str, dict[str, None]] = defaultdict(dict)
    at_file: dict[str | None, list[str]] = defaultdict(list)
    for key, known in left.items():
        for anchor in known.sample:
            holding[anchor][key] = None
        # Schema 1 recorded only the name of a loaded file.
        at_file[known.document.file or (known.document.name if loading else None)].append(key)

    def same_file(new: Incoming) -> list[str]:
        return [key for key in at_file.get(new.file) or at_file.get(new.document.name) or () if key in left]

    def sharing_text(new: Incoming) -> list[str]:
        shared = Counter(key for anchor in new.anchors for key in islice(holding.get(anchor, ()), _RIVALS))
        return [key for key, _ in shared.most_common(_RIVALS)]

    def likeness(key: str, new: Incoming) -> float:
        # A file that has a tagged document is loaded into that, even if it has a loaded one too.
        if loading and not left[key].tagged and any(left[other].tagged for other in same_file(new)):
            return 0
        return _likeness(left[key], new, loading)

    rounds: list[tuple[Callable[[Incoming], list[str]], Callable[[str, Incoming], object]]] = [
        (same_file, lambda key, new: left[key].document.state or likeness(key, new) == 1),
        # Files that took each other's names. A new name waits, as it may be a copy of a file that was then edited.
        (sharing_text, lambda key, new: new.file in at_file and likeness(key, new) == 1),
        (same_file, likeness),
        (sharing_text, lambda key, new: likeness(key, new) == 1),
        (sharing_text, likeness),
        (same_file, lambda key, new: True),
    ]
    pairs: dict[str, Incoming] = {}
    for candidates, fits in rounds:
        waiting, incoming = incoming, []
        for new in waiting:
            ranked = [
                (likeness(key, new), left[key].tagged, _shared_ending(left[key], new), key)
                for key in candidates(new)
                if fits(key, new)
            ]
            if not ranked:
                incoming.append(new)
                continue
            pairs[key := max(ranked)[-1]] = new
            for anchor in left.pop(key).sample:
                del holding[anchor][key]
    return pairs


def _likeness(old: _Known, new: Incoming, loading: bool) -> float:
    """0 for another document, 1 for the same sentences in any order, and between them for an edited one."""
    common, length = len(new.anchors.intersection(old.sample)), old.document.length or old.sentences
    if old.document.digest == new.digest or (common == len(old.sample) and old.sentences == length == new.length):
        return 1
    is_piped = None in (old.document.path, new.document.path)
    if not common or (is_piped and old.tagged and not loading):  # piped text is known by just what it says
        return 0
    # Either may hold only the sentences with certain words, so the smaller one is the measure.
    comparable = bisect_right(new.ordered, old.sample[-1]) if old.sentences > _SAMPLE else len(new.anchors)
    share = common / min(len(old.sample), comparable)
    same_name = not is_piped and PurePath(old.document.name).name == PurePath(new.document.name).name
    if not (share > _MOST if same_name else share > _NEARLY_ALL and common > 1):
        return 0
    is_measured_alike = not old.tagged if loading else old.document.length is not None
    if is_measured_alike and min(length, new.length) <= _MOST * max(length, new.length):
        return 0
    return common / (len(old.sample) + comparable)


def _shared_ending(old: _Known, new: Incoming) -> int:
    """Tells apart equal files in a folder that has moved."""
    return len(list(takewhile(bool, map(eq, reversed(old.document.path or ""), reversed(new.document.path or "")))))


def _share_within(old: _Known, anchors: set[str], short: set[frozenset[str]]) -> float:
    """How much of it is in the new files, into which its own may have been split or joined.

    A few sentences count only if they are all that one of the `short` files holds.
    """
    common = len(anchors.intersection(old.sample))
    is_telling = common >= _FEW or frozenset(old.sample) in short
    return common / len(old.sample) if old.tagged and old.document.path is not None and is_telling else 0
