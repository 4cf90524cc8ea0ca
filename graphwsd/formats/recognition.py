"""Telling what a file is from how it starts, so that nothing but prose is ever read as prose."""

import csv
import re

from graphwsd.base.errors import InputError
from graphwsd.base.files import Source

PROLOG = re.compile(rb"(?:\s+|<\?.*?\?>|<!--.*?-->|<!(?i:DOCTYPE)[^\[>]*(?:\[.*?\])?\s*>)*+", re.DOTALL)

_HEAD_BYTES, _HEAD_LINES = 1 << 16, 200

# Patterns are compiled on first use, as a short sentence needs few of them.
# From the root element on. The first that matches wins.
_XML_FORMATS = {
    "senseval": rb"(?>.*?<lexelt\b).*?<context\b",
    "clp2010": rb".*?<lexelt\b",
    "raganato": rb"<corpus\b.*?<(wf|instance)\b",
    "semeval2010": rb"<[^\s>]+\.[nv]\.(test|train)\b",
    "sparv": rb".*?<(w|token)[\s/>]",
}
_HTML_TAGS = (
    "a|article|b|blockquote|body|br|center|div|em|font|h[1-6]|head|i|img|link|main|meta|ol|p|pre|script|section|span"
    "|strong|style|table|title|ul"
)
_UNREAD = {
    r"\{\\rtf": "an RTF document",
    r"%!PS": "a PostScript document",
    r"(%.*\n\s*)*+\\(documentclass|(chapter|section)\*?\{|begin\{)": "a LaTeX document",
    r"WEBVTT\b|\[Script Info\]|(\d+\s*\n)?\d+:\d\d:\d\d[,.]\d+( *--> *|,)\d+:\d\d": "a file of subtitles",
    r"(?i)(From .*\n)?([\w-]+:.*\n([ \t].*\n)*+)*MIME-Version:": "an e-mail message or a web archive",
    r'File type = "ooTextFile': "a Praat TextGrid",
    r"@UTF8\n|@Begin\n": "a CHAT transcript",
    r"\(\s*(ROOT|TOP)?\s*(\([A-Z][-\w$]*\s*){3}": "a treebank in brackets",
}
_JSON = r'[\[\s]*\{\s*"[^"\n]*"\s*:|\[[\[\s]*"[^"\n]*"\s*[,\]]\s*("|[,\]]|$)'
_CONLLU = r"\d+(-\d+)?(\t[^\t]*){9}|\d+( +\S+){2} +([A-Z]+|_)( +\S+){2} +(\d+|_)( +\S+){3}"
_SALDOWSD = r"\d+\t[^\t]+\t[^\t]+\t(_|\S+\.\.\w+\.\d+)\t[^\t]+\t(_|\S+\.\.\d+) *"
# Chinese has no spaces, but it has punctuation, and few words of five characters.
_SEVERAL_WORDS = r" |\w[，。、！？]|[\u3400-\u9fff]{5}"
_CONTROLS = bytes([*range(9), *range(14, 27), *range(28, 32)])


def format_by_content(source: Source, *, is_xml: bool = False) -> str:
    """The name of the file's format. Whatever is neither prose nor a known format is refused."""
    head = source.peek()[:_HEAD_BYTES]
    if source.sheets:
        return "csv"
    if len(head) - len(head.translate(None, _CONTROLS)) > 2 + len(head) // 100:
        raise _not_prose(source, "binary data")
    text = head.decode(errors="ignore").replace("\r\n", "\n").replace("\r", "\n").lstrip()
    lines = [line for line in text.split("\n")[: -1 if len(head) == _HEAD_BYTES else None] if line.strip()]
    if (is_xml or text.startswith("<")) and (found := _markup(source, text, lines[:_HEAD_LINES], is_xml)):
        return found
    if text.startswith(("{", "[")) and re.match(_JSON, text):
        return "jsonl"
    for pattern, kind in _UNREAD.items():
        if re.match(pattern, text):
            raise _not_prose(source, kind)
    return _columns(source, lines[:_HEAD_LINES]) or "text"


def _markup(source: Source, text: str, lines: list[str], is_xml: bool) -> str | None:
    """None for prose that only starts with `<`."""
    prolog = PROLOG.match(source.peek())
    assert prolog
    body = source.peek()[prolog.end() :]
    root = re.match(r"<([^\W\d][\w.:-]*)(\s+[\w.:-]+\s*=|\s*/?>|\s)", body[:1000].decode(errors="ignore"))
    if re.search(rb"(?i)<!DOCTYPE\s+html", prolog[0]) or (root and root[1].lower() == "html"):
        return "html"
    if re.search(rb"(?i)positional[- ]attributes:", prolog[0]):
        return "vrt"
    if root:
        for name, pattern in _XML_FORMATS.items():
            if re.match(pattern, body, re.DOTALL):
                return name
    if _is_vertical(lines):
        return "vrt"
    declared = is_xml or bool(prolog[0].strip())
    if root and (declared or root[2].endswith("=") or re.search(rb"</[\w.:-]+>|/>", body)):
        if re.fullmatch(_HTML_TAGS, root[1].lower()):
            return "html"
        cause = f"this is XML with the root <{root[1]}>, and none of {', '.join(_XML_FORMATS)} or vrt"
        raise InputError(source.name, None, f"{cause}; name its format with --from, where html reads just its text")
    if is_xml:
        raise InputError(source.name, None, "this is not XML; name its format with --from" if body else "it is empty")
    return None


def _is_vertical(lines: list[str]) -> bool:
    """Whether there are tags on lines of their own, and a token on each of the other lines."""
    tags = [bool(re.fullmatch(r"<[\w/!?][^\t]*>", line.strip())) for line in lines]
    rows = [line.strip().split("\t") for line, tag in zip(lines, tags, strict=True) if not tag]
    words = [row for row in rows if not re.search(rf"<\w|{_SEVERAL_WORDS}", row[0].strip())]
    return any(tags) and len(words) > 0.8 * len(rows) and (len(words) > 1 or len(words[0]) > 1)


def _columns(source: Source, lines: list[str]) -> str | None:
    if lines and re.match(r"# *global\.columns *=", lines[0]):
        return "conllu"
    rows = [line for line in lines if not line.startswith("#")]
    if not rows:
        return None
    for name, pattern in (("conllu", _CONLLU), ("saldowsd", _SALDOWSD)):
        if re.fullmatch(pattern, rows[0]):
            return name
    # The reader of tables is slow to import, and a sentence is no header.
    if len(lines) > 1 and any(re.search(r"[\t,;|][^\t,;|.!?]*$", line) for line in lines[:50]):
        from graphwsd.formats.csv import has_header

        if has_header(source):
            return "csv"
    if sum("\t" in line.strip() for line in rows) > len(rows) / 2:
        return _with_tabs(source, rows)
    if _is_separated(rows):
        raise _table(source)
    if _has_tag_column([line.split() for line in rows]):
        cause = "this has a token on each line, with spaces between its columns; put tabs there instead"
        raise InputError(source.name, None, f"{cause}, or give --from text if it is prose")
    return None


def _has_tag_column(rows: list[list[str]]) -> bool:
    if len(rows) < 3 or len({*map(len, rows)}) > 1:
        return False
    from graphwsd.formats.vrt_columns import guessed

    return "pos" in guessed([*zip(*rows, strict=True)])


def _with_tabs(source: Source, lines: list[str]) -> str | None:
    """Prose can have tabs too: to indent, or after labels such as a line's number, a time and a speaker's name."""
    from graphwsd.formats.vrt_columns import guessed, sample

    columns = sample(source.peek())
    regular = sum(line.count("\t") + 1 == len(columns) for line in lines) >= 0.8 * len(lines)
    columns = [column for column in columns if any(column)]
    if len(columns) < 2 or not regular:
        return None
    names, count = guessed(columns), len(columns[0])
    single = [sum(bool(re.search(_SEVERAL_WORDS, cell)) for cell in column) <= count // 10 for column in columns]
    annotated = {"pos", "sense", "lempos"} & {*names} or ("lemma" in names and count > 2)
    has_words = any(map(str.isalpha, columns[names.index("word")]))
    if has_words and all(single[:3]) and (annotated or count >= 10):
        return "vrt"
    if all(single[:-1]) and not single[-1]:
        return None
    has_keyword = any(len({cell[:3].lower() for cell in column}) == 1 for column in columns[1:-1])
    if len(columns) > 2 and (count >= 10 or (count > 1 and has_keyword and single.count(False) > 1)):
        raise _table(source)
    return None


def _is_separated(lines: list[str]) -> bool:
    """Whether there is a header such as `id,year,body`, and as many cells in the rows below it."""
    header = re.fullmatch(r'"?\w*"?([,;])"?\w+"?(\1"?\w+"?)*', lines[0].strip(), re.ASCII)
    if not header or len(lines) < 3:
        return False
    widths = [len(row) for row in csv.reader(lines[:20], delimiter=header[1])]
    return widths.count(widths[0]) > 0.9 * len(widths)


def _table(source: Source) -> InputError:
    cause = "this is a table, but no header row names the columns left, keyword and right, or text and lemma"
    return InputError(source.name, None, f"{cause}; add one, or give --from text if it is prose")


def _not_prose(source: Source, kind: str) -> InputError:
    cause = f"this is {kind}, not plain text; save its text as a plain text file, or insist with --from text"
    return InputError(source.name, None, cause)
