"""WordNet in Princeton's database files: `data.noun`, `index.noun`, `noun.exc` and the rest."""

import re
import tempfile
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple, TypeVar

from graphwsd.base.errors import InputError
from graphwsd.lexicons.lexicon import Lexicon, Relation, Sense, Synset
from graphwsd.lexicons.reading import LexiconFile, ranked_lemmas
from graphwsd.lexicons.wordnet.english import Irregular, inflected
from graphwsd.lexicons.wordnet.offsets import from_debian, is_debian_build
from graphwsd.lexicons.wordnet.supersenses import SUPERSENSES

T = TypeVar("T")

_FILES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
_KEY_TYPES = {"n": "1", "v": "2", "a": "3", "r": "4", "s": "5"}
_POS = {"n": "n", "v": "v", "a": "a", "r": "r", "s": "a", "1": "n", "2": "v", "3": "a", "4": "r", "5": "a"}
# fmt: off
_POINTERS = {  # by their names in WN-LMF
    "@": "HYPERNYM", "@i": "INSTANCE_HYPERNYM", "~": "HYPONYM", "~i": "INSTANCE_HYPONYM",
    "#m": "HOLO_MEMBER", "#s": "HOLO_SUBSTANCE", "#p": "HOLO_PART",
    "%m": "MERO_MEMBER", "%s": "MERO_SUBSTANCE", "%p": "MERO_PART",
    ";c": "DOMAIN_TOPIC", ";r": "DOMAIN_REGION", ";u": "EXEMPLIFIES",
    "-c": "HAS_DOMAIN_TOPIC", "-r": "HAS_DOMAIN_REGION", "-u": "IS_EXEMPLIFIED_BY",
    "!": "ANTONYM", "=": "ATTRIBUTE", "+": "DERIVATION", "*": "ENTAILS", ">": "CAUSES",
    "^": "ALSO", "$": "SIMILAR", "&": "SIMILAR", "<": "PARTICIPLE", "\\": "PERTAINYM",
}
# fmt: on
_MARKER = re.compile(r"\((?:a|p|ip)\)")  # where an adjective may stand: galore(ip)
_EXAMPLES = re.compile(r'[;:]\s*(?=")')


class _Record(NamedTuple):
    """A line of a data file."""

    offset: str
    type: str
    lexfile: str
    words: list[tuple[str, int]]  # with the number that tells its senses in one lexfile apart
    pointers: list[tuple[str, str, int]]  # name, target, and the two words' numbers in one byte each
    gloss: str


class _Listing(NamedTuple):
    """What the indexes say of a sense."""

    rank: int
    key: str | None = None


def read_archive(path: Path, encoding: str | None) -> Lexicon:
    with tempfile.TemporaryDirectory() as folder:
        try:
            with zipfile.ZipFile(path) as archive:
                archive.extractall(folder)
            return read_folder(Path(folder), encoding)
        except (zipfile.BadZipFile, zlib.error) as error:
            raise InputError(path, None, f"the archive is damaged ({error})") from error
        except InputError as error:
            raise InputError(error.file.replace(folder, str(path)), error.line, error.cause) from error


def read_folder(top: Path, encoding: str | None) -> Lexicon:
    """Synsets are named by offset. Debian's build gets back Princeton's, which other resources use."""
    folder = _database_folder(top)
    records: dict[str, _Record] = {}
    for name in _FILES.values():
        for record in _parsed(folder / f"data.{name}", _record, encoding):
            if records.setdefault(record.offset, record) != record:
                raise InputError(folder / f"data.{name}", None, f"two synsets have the offset {record.offset}")
    _check_pointers(folder, records)
    debian = is_debian_build(records)
    ids = {offset: from_debian(offset) if debian else offset for offset in records}
    listings, counts = _indexes(folder, records, encoding)

    senses: dict[str, Sense] = {}
    words, keys = [], {}
    for offset, record in records.items():
        own: dict[str, str] = {}  # "Earth" and "earth" in one synset are one sense
        for word, number in record.words:
            if (listing := listings.get((word.lower(), offset))) is None:
                raise InputError(folder, None, f"the index lacks {word} of synset {offset}; is it cut off?")
            key = own.setdefault(word.lower(), listing.key or _sense_key(word, number, record, records))
            if key in senses and senses[key].synset != ids[offset]:
                raise InputError(folder, None, f"{key} names a word in both {senses[key].synset} and {ids[offset]}")
            senses[key] = Sense(key, "", ids[offset], counts.get(key, 0))
            words.append((listing.rank, word.replace("_", " "), offset[-1], key))
        keys[offset] = [own[word.lower()] for word, _ in record.words]

    sense_relations, synset_relations = [], []
    for offset, record in records.items():
        for name, target, ends in record.pointers:
            if ends:
                source, goal = keys[offset][(ends >> 8) - 1], keys[target][(ends & 255) - 1]
                sense_relations.append(Relation(source, name, goal))
            else:
                synset_relations.append(Relation(ids[offset], name, ids[target]))
    lemmas = inflected(ranked_lemmas(word[1:] for word in sorted(words)), _irregular(folder, encoding))
    synsets = [_synset(ids[offset], record) for offset, record in records.items()]
    return Lexicon("en", list(senses.values()), lemmas, sense_relations, synsets, synset_relations)


def _database_folder(top: Path) -> Path:
    found = [top / "data.noun"] if (top / "data.noun").exists() else sorted(top.rglob("data.noun"))
    if len(found) != 1:
        cause = f"it holds {len(found) or 'no'} files called data.noun; name one WordNet's folder, or WN-LMF"
        raise InputError(top, None, cause)
    return found[0].parent


def _parsed(path: Path, parse: Callable[[str], T], encoding: str | None) -> Iterator[T]:
    for number, line in LexiconFile(path, encoding).lines():
        if line.strip() and not line.startswith("  "):  # the licence is indented
            try:
                yield parse(line)
            except (ValueError, LookupError) as error:
                raise InputError(path, number, "this line is cut off or not in WordNet's format") from error


def _record(line: str) -> _Record:
    head, gloss = line.split("|", 1)
    offset, lexfile, kind, count, *fields = head.split()
    end = 2 * int(count, 16)
    words = [(_MARKER.sub("", fields[at]), int(fields[at + 1], 16)) for at in range(0, end, 2)]
    pointers = [
        (_POINTERS[fields[at]], f"{fields[at + 1]}-{_POS[fields[at + 2]]}", int(fields[at + 3], 16))
        for at in range(end + 1, end + 1 + 4 * int(fields[end]), 4)
    ]
    return _Record(f"{int(offset):08}-{_POS[kind]}", _KEY_TYPES[kind], lexfile, words, pointers, gloss)


def _check_pointers(folder: Path, records: dict[str, _Record]) -> None:
    if not records:
        raise InputError(folder, None, "its data files hold no synsets")
    for offset, record in records.items():
        for _, target, ends in record.pointers:
            other = records.get(target)
            if other is None or ends >> 8 > len(record.words) or ends & 255 > len(other.words):
                cause = f"it lacks what synset {offset} points to in {target}; is it cut off?"
                raise InputError(folder / f"data.{_FILES[target[-1]]}", None, cause)


def _indexes(
    folder: Path, records: dict[str, _Record], encoding: str | None
) -> tuple[dict[tuple[str, str], _Listing], dict[str, int]]:
    """Each sense's listing, by word and offset, and the tag counts by sense key."""
    listings, counts = {}, {}
    if (folder / "index.sense").exists():
        for key, offset, rank, count in _parsed(folder / "index.sense", _sense_line, encoding):
            listings[key.partition("%")[0], offset] = _Listing(rank, key)
            counts[key] = count
    else:
        for name in _FILES.values():
            for word, offsets in _parsed(folder / f"index.{name}", _index_line, encoding):
                listings |= {(word, offset): _Listing(rank) for rank, offset in enumerate(offsets, 1)}
        if (folder / "cntlist.rev").exists():
            counts = dict(_parsed(folder / "cntlist.rev", _count_line, encoding))
    for word, offset in listings:
        if offset not in records:
            cause = f"it lacks synset {offset}, which the index gives for {word}; is it cut off?"
            raise InputError(folder / f"data.{_FILES[offset[-1]]}", None, cause)
    return listings, counts


def _sense_line(line: str) -> tuple[str, str, int, int]:
    key, offset, rank, count = line.split()
    return key, f"{offset}-{_POS[key[key.index('%') + 1]]}", int(rank), int(count)


def _index_line(line: str) -> tuple[str, list[str]]:
    word, pos, count, *fields = line.split()
    return word, [f"{offset}-{_POS[pos]}" for offset in fields[-int(count) :]]


def _count_line(line: str) -> tuple[str, int]:
    key, _, count = line.split()
    return _MARKER.sub("", key), int(count)


def _sense_key(word: str, number: int, record: _Record, records: dict[str, _Record]) -> str:
    """A satellite adjective's key also names the first word of its head synset."""
    heads = (records[target].words[0] for name, target, _ in record.pointers if name == "SIMILAR")
    head = next(heads, None) if record.type == _KEY_TYPES["s"] else None
    tail = f"{head[0]}:{head[1]:02}" if head else ":"
    return f"{word}%{record.type}:{record.lexfile}:{number:02}:{tail}".lower()


def _synset(name: str, record: _Record) -> Synset:
    definition, *quoted = _EXAMPLES.split(record.gloss.strip())
    examples = tuple(example.replace('"', "").strip("; ") for example in quoted)
    return Synset(name, definition.strip("; "), examples, supersense=SUPERSENSES.get(record.lexfile))


def _irregular(folder: Path, encoding: str | None) -> Irregular:
    forms = defaultdict(list)
    for pos, name in _FILES.items():
        if (path := folder / f"{name}.exc").exists():
            for form, *bases in _parsed(path, str.split, encoding):
                for base in bases:
                    forms[base.replace("_", " "), pos].append(form.replace("_", " "))
    return forms
