"""Which encoding a user's file is in."""

import codecs
import re
from itertools import islice

_MARKS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    "\ufeff".encode("gb18030"): "gb18030",
}
_DECLARATION = re.compile(rb"""<\?xml[^>]*encoding\s*=\s*["'](?!utf)([\w.-]+)""", re.IGNORECASE)
_SAMPLE_BYTES = 1 << 16


def marked_encoding(start: bytes) -> str | None:
    """The encoding that a byte order mark names."""
    return next((encoding for mark, encoding in _MARKS.items() if start.startswith(mark)), None)


def declared_encoding(start: bytes) -> str | None:
    """The encoding that an XML declaration names, unless it says UTF, as it still does after any editor."""
    match = _DECLARATION.match(start)
    return match[1].decode() if match else None


def is_utf8(data: bytes) -> bool:
    """True also of UTF-8 with a few broken bytes, which must be reported and not read as something else."""
    valid = data.decode(errors="ignore")
    broken = len(data.decode(errors="surrogateescape")) - len(valid)
    mostly = not broken or len(valid) - len(valid.encode("ascii", "ignore")) > 2 * broken
    return mostly and data.count(0, 0, _SAMPLE_BYTES) * 5 <= min(len(data), _SAMPLE_BYTES)  # ASCII in UTF-16 is valid


def guess_encoding(data: bytes) -> str | None:
    """UTF-16, Windows-1252 or GB18030, for bytes that have no mark and are not UTF-8."""
    from charset_normalizer import from_bytes

    if data.count(0, 0, _SAMPLE_BYTES) > 1:
        sample, candidates = data[:_SAMPLE_BYTES], ["utf_16_le", "utf_16_be"]
    else:
        lines = (line for line in data.splitlines() if not line.isascii())
        sample = b"\n".join(islice(lines, 300))
        # Short Swedish is valid GB18030 too. But å, ä and ö stand alone, while Chinese bytes come in runs.
        runs = [len(run) for run in re.findall(rb"[\x80-\xff]+", sample)]
        candidates = ["cp1252"] if 2 * runs.count(1) >= sum(runs) else ["gb18030", "cp1252"]
    best = from_bytes(sample, cp_isolation=candidates, threshold=10, preemptive_behaviour=False).best()
    return None if best is None else best.encoding
