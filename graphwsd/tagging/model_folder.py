"""A model folder: a JSON header and one file of arrays, which the tagger maps into memory.

The header names the arrays' file, so replacing the header replaces the whole model in one step.
"""

from __future__ import annotations

import filecmp
import glob
import json
import mmap
import os
import shutil
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass
from operator import attrgetter
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

import numpy as np

from graphwsd.base.errors import ModelError
from graphwsd.base.files import StrPath
from graphwsd.base.kernels import as_array
from graphwsd.base.languages import base_language
from graphwsd.base.settings import MODEL_HEADER
from graphwsd.formats.annotations import Names
from graphwsd.tagging.prototypes import Prototypes
from graphwsd.tagging.tables import Tables, Vectors
from graphwsd.tagging.weights import Scoring, Weights
from graphwsd.tagging.window import Window
from graphwsd.text import dictionary
from graphwsd.text.dictionary import Dictionary
from graphwsd.text.letters import LETTER
from graphwsd.text.reader import Reader

if TYPE_CHECKING:
    from graphwsd.lexicons.lexicon import Lexicon

FORMAT = 2


_ARRAYS = f"arrays-{'[0-9a-f]' * 8}.bin"
_UNFINISHED, _ABANDONED_SECONDS = ".model-part", 3600
_ALIGNMENT = 64
_VECTOR_SAMPLES = 256
_TYPES: dict[str, Any] = {
    "index.letters": LETTER,
    "index.slots": dictionary.SLOT,
    "index.readings": dictionary.READING,
    "index.lemmas": dictionary.LEMMA,
    "index.choices": dictionary.CHOICE,
    "index.sieve": np.uint8,
    **{f"names.{field}": np.uint8 if field in ("text", "alphabet") else np.int64 for field in Names._fields},
    "vectors.step": np.float64,
    "vectors.forms": dictionary.SLOT,
    "vectors.buckets": np.int32,
    "vectors.collocations": np.uint32,
    "vectors.senses": np.int16,
    "vectors.contexts": np.int16,
}
_PROTOTYPE_TYPES: dict[str, Any] = {
    "prototypes.rows": np.int32,
    "prototypes.scales": np.float32,
    "prototypes.space": np.float32,
    "prototypes.vectors": np.int8,
}


@dataclass(frozen=True)
class Model:
    """A model as the tagger uses it. Sent to a worker, it travels as its header and its bytes."""

    header: dict[str, Any]
    buffer: bytes | mmap.mmap
    tables: Tables
    window: Window
    reader: Reader

    def __reduce__(self) -> tuple[Any, ...]:
        return _model, (self.header, self.buffer[:])


def write_model(lexicon: Lexicon, weights: Weights, folder: StrPath, *, origin: dict[str, Any]) -> None:
    """Write or replace a model. Whenever the process dies, the folder is absent or a whole model."""
    from graphwsd.tagging.building import build_tables

    header = {
        "format": FORMAT,
        "language": base_language(lexicon.language),
        "scoring": asdict(weights.scoring),
        "recipe": weights.recipe,
        "origin": origin,
    }
    arrays = build_tables(lexicon, weights)
    with _replacing(folder, header) as file:
        header["arrays"] = _write_arrays(arrays, file)


def copy_model(source: StrPath, target: StrPath) -> None:
    """Check every byte of a model, and copy it as safely as `write_model` writes."""
    model = read_model(source)
    if _file_name(model.buffer) != model.header["file"]:
        raise _damaged(source, "its vectors have changed")
    with _replacing(target, dict(model.header)) as file:
        file.write(model.buffer)


def read_header(folder: StrPath) -> dict[str, Any]:
    """The header, with `format`, `language`, `scoring`, `recipe` and `origin`."""
    try:
        header = json.loads((Path(folder) / MODEL_HEADER).read_bytes())
        version = int(header["format"])
    except (FileNotFoundError, NotADirectoryError):
        raise ModelError(f"{folder} is not a model folder: it has no {MODEL_HEADER}") from None
    except (OSError, ValueError, TypeError, KeyError) as error:
        raise _damaged(folder, f"{MODEL_HEADER} cannot be read") from error
    if not 1 <= version <= FORMAT:
        cure = "upgrade graphwsd" if version > FORMAT else "delete the folder and export it again"
        raise ModelError(f"the model in {folder} has format {version}, but this graphwsd reads 1 to {FORMAT}; {cure}")
    return header


def read_model(folder: StrPath) -> Model:
    header = read_header(folder)
    try:
        with (Path(folder) / Path(header["file"]).name).open("rb") as file:
            buffer = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        if _checksum(buffer, header) != header["checksum"]:
            raise ValueError("its checksum is wrong")
        return _model(header, buffer)
    except (OSError, ValueError, TypeError, KeyError) as error:
        if read_header(folder) != header:  # training has just replaced it
            return read_model(folder)
        raise _damaged(folder, error.strerror if isinstance(error, OSError) else error) from error


def _model(header: dict[str, Any], buffer: bytes | mmap.mmap) -> Model:
    groups: dict[str, list[Any]] = {"index": [], "vectors": [], "names": [], "prototypes": []}
    has_prototypes = "prototypes.rows" in header["arrays"]
    for name, kind in _types(has_prototypes).items():
        if name in header["arrays"]:
            offset, shape = header["arrays"][name]
            array = np.frombuffer(buffer, kind, int(np.prod(shape)), offset).reshape(shape)
        else:
            array = _stand_in(name, header)
        groups[name.partition(".")[0]].append(array)
    prototypes = Prototypes(*groups["prototypes"]) if has_prototypes else None
    arrays = Tables(Dictionary(*groups["index"]), Vectors(*groups["vectors"]), Names(*groups["names"]), prototypes)
    return Model(
        header, buffer, arrays, Window.of(Scoring(**header["scoring"])), Reader(arrays.dictionary, header["language"])
    )


def _types(has_prototypes: bool) -> dict[str, Any]:
    return _TYPES | _PROTOTYPE_TYPES if has_prototypes else _TYPES


def _stand_in(name: str, header: dict[str, Any]) -> Any:
    """For an array that format 1 lacks: a sieve that lets all through, or an empty string for each sense."""
    if name == "vectors.forms":  # as in any model that no labels have taught
        return np.frombuffer(b"", dictionary.SLOT)
    if header["format"] == FORMAT:
        raise KeyError(name)
    if name == "index.sieve":
        return as_array(b"\xff")
    return np.frombuffer(bytes(8 * header["arrays"]["names.senses"][1][0]), np.int64)


@contextmanager
def _replacing(path: StrPath, header: dict[str, Any]) -> Iterator[IO[bytes]]:
    """A file for the arrays. Once it is written, it and `header` take the place of the folder's model."""
    from tempfile import TemporaryDirectory

    folder = Path(path).resolve()
    if not _is_replaceable(folder):
        raise ModelError(f"{path} is not a model folder, so it is not replaced; choose another path")
    folder.parent.mkdir(parents=True, exist_ok=True)
    prefix = f".{folder.name[:50]}."
    for left in folder.parent.glob(f"{glob.escape(prefix)}*{_UNFINISHED}"):  # by a writer that was killed
        with suppress(OSError):
            if time.time() - left.stat().st_mtime > _ABANDONED_SECONDS:
                shutil.rmtree(left)
    with TemporaryDirectory(_UNFINISHED, prefix, folder.parent) as scratch:
        (new := Path(scratch, "model")).mkdir()  # unlike `scratch`, it gets the usual permissions
        with (new / "arrays").open("w+b") as file:
            yield file
            _flush(file)
            with mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as buffer:
                header |= {"file": _file_name(buffer), "checksum": _checksum(buffer, header)}
        (new / "arrays").rename(new / header["file"])
        with (new / MODEL_HEADER).open("wb") as file:
            file.write(json.dumps(header, indent=1).encode())
            _flush(file)
        if not folder.exists():
            new.rename(folder)
            return
        for name in (header["file"], MODEL_HEADER):
            # Windows neither replaces nor deletes a file that a tagger has mapped.
            if name == MODEL_HEADER or not _is_copy(folder / name, new / name):
                (new / name).replace(folder / name)
    for old in set(folder.glob(_ARRAYS)) - {folder / header["file"]}:
        with suppress(PermissionError):  # then a later write deletes it
            old.unlink(missing_ok=True)


def _is_copy(file: Path, original: Path) -> bool:
    return file.exists() and filecmp.cmp(file, original, shallow=False)


def _is_replaceable(folder: Path) -> bool:
    """Whether it is empty or a model of ours, perhaps a damaged one. Other programs write a `model.json` too."""
    if folder.is_file():
        return False
    if any(folder.glob(_ARRAYS)) or not any(folder.glob("[!.]*")):
        return True
    try:
        return "origin" in read_header(folder)
    except ModelError:
        return False


def _write_arrays(arrays: Tables, file: IO[bytes]) -> dict[str, Any]:
    """Write the arrays one after another, and return each one's place and shape."""
    places = {}
    for name, kind in _types(arrays.prototypes is not None).items():
        array = attrgetter(name.replace("index.", "dictionary."))(arrays)
        places[name] = [file.tell(), list(array.shape)]
        if array.dtype.names:  # copied field by field, so that the padding is zeros
            array, fields = np.zeros(array.shape, kind), array
            for field in fields.dtype.names:
                array[field] = fields[field]
        file.write(np.ascontiguousarray(array).data)
        file.write(bytes(-file.tell() % _ALIGNMENT))
    return places


def _file_name(buffer: bytes | mmap.mmap) -> str:
    return f"arrays-{zlib.crc32(buffer):08x}.bin"


def _checksum(buffer: mmap.mmap, header: dict[str, Any]) -> int:
    """A sum of the layout, of every table that holds positions, and of a sample of the vectors.

    Reading all the vectors would take longer than tagging a sentence, and a wrong one cannot crash a kernel.
    """
    places, scoring = header["arrays"], header["scoring"]
    words = np.frombuffer(buffer, np.uint64)
    vectors = words[places["vectors.collocations"][0] // 8 :]
    sums = words[: len(words) - len(vectors)].sum(), vectors[:: len(vectors) // _VECTOR_SAMPLES + 1].sum()
    return zlib.crc32(json.dumps([places, scoring, len(words), *map(int, sums)], sort_keys=True).encode())


def _flush(file: IO[bytes]) -> None:
    file.flush()
    os.fsync(file.fileno())


def _damaged(folder: StrPath, cause: object) -> ModelError:
    return ModelError(
        f"the model in {folder} is damaged ({cause}); copy it again, or delete it to have it rebuilt from the graph"
    )
