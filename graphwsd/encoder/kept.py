"""Vectors on disk, so that training again encodes only what is new."""

import hashlib
import sqlite3
import time
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

import numpy as np
import orjson
from numpy.typing import NDArray

from graphwsd.base.errors import EncoderError
from graphwsd.base.progress import Progress, silent
from graphwsd.encoder.pieces import Marked
from graphwsd.encoder.vectors import Encoder

Halves = NDArray[np.float16]

_VERSION = 1  # raise it when the same encoder would give other vectors
_TEXTS_AT_ONCE = 1024
_UNUSED_DAYS = 90
_WAIT_SECONDS = 120
_SCHEMA = """
PRAGMA page_size = 16384;
PRAGMA auto_vacuum = FULL;
CREATE TABLE IF NOT EXISTS texts (number INTEGER PRIMARY KEY, key BLOB UNIQUE, day INTEGER);
CREATE TABLE IF NOT EXISTS vectors (number INTEGER PRIMARY KEY, bytes BLOB);
CREATE TRIGGER IF NOT EXISTS forget AFTER DELETE ON texts BEGIN DELETE FROM vectors WHERE number = old.number; END;
"""


def kept_vectors(
    encoder: Encoder,
    texts: Sequence[Marked],
    reach: int,
    file: Path | None,
    *,
    workers: int | None = None,
    progress: Progress = silent,
) -> Halves:
    """`Encoder.vectors` in half precision. `file` keeps them under a hash of their text, while they are in use."""
    try:
        if file:
            file.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(file or "", _WAIT_SECONDS)) as database:
            database.executescript(_SCHEMA)
            return _vectors(database, encoder, texts, reach, workers, progress)
    except sqlite3.Error as error:
        raise EncoderError(f"cannot keep the encoder's vectors in {file} ({error}); it is safe to delete") from error


def _vectors(
    database: sqlite3.Connection,
    encoder: Encoder,
    texts: Sequence[Marked],
    reach: int,
    workers: int | None,
    progress: Progress,
) -> Halves:
    ends = np.cumsum([0, *(len(text.spans) for text in texts)]).tolist()
    found, missing = np.empty((ends[-1], encoder.size), np.float16), []
    setting = _VERSION, encoder.checkpoint.revision, reach
    keys = [hashlib.sha256(orjson.dumps([setting, *text])).digest()[:16] for text in texts]
    today = int(time.time()) // 86_400
    for number, key in enumerate(keys):
        if row := database.execute(
            "SELECT bytes FROM texts JOIN vectors USING (number) WHERE key = ?", [key]
        ).fetchone():
            found[ends[number] : ends[number + 1]] = np.frombuffer(row[0], np.float16).reshape(-1, encoder.size)
        else:
            missing.append(number)
    with database:
        database.executemany("UPDATE texts SET day = ?1 WHERE key = ?2 AND day < ?1", ((today, key) for key in keys))
        database.execute("DELETE FROM texts WHERE day < ?", [today - _UNUSED_DAYS])

    missing.sort(key=lambda number: len(texts[number].text))  # so that each round finds full batches
    done, total = 0, sum(len(texts[number].text) for number in missing)
    for first in range(0, len(missing), _TEXTS_AT_ONCE):
        progress("Characters encoded", done, total)
        some, row = missing[first : first + _TEXTS_AT_ONCE], 0
        vectors = encoder.vectors([texts[number] for number in some], reach, workers)
        with database:
            for number in some:
                own = found[ends[number] : ends[number + 1]]
                own[:], row, done = vectors[row : row + len(own)], row + len(own), done + len(texts[number].text)
                added = database.execute("INSERT OR IGNORE INTO texts (key, day) VALUES (?, ?)", [keys[number], today])
                if added.rowcount:
                    database.execute("INSERT INTO vectors VALUES (?, ?)", [added.lastrowid, own.tobytes()])
    return found
