"""The query files. Those at the top of `cypher/` are the named queries that users run."""

import json
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

_PACKAGE = Path(__file__).parents[1]
# A wheel has the folder inside the package, and a checkout beside it.
FOLDER = _PACKAGE / "cypher" if (_PACKAGE / "cypher").is_dir() else _PACKAGE.parent / "cypher"
_PARAMETER = re.compile(r"// \$(\w+)(?: = (.+?))?: (.+)")


@cache
def internal_query(name: str) -> str:
    return (FOLDER / "internal" / f"{name}.cypher").read_text("utf-8")


@dataclass(frozen=True)
class NamedQuery:
    """Its file starts with a line of purpose, and then `// $name = default: meaning` for each parameter."""

    name: str
    purpose: str
    parameters: dict[str, str]
    defaults: dict[str, Any]
    text: str


@cache
def named_queries() -> dict[str, NamedQuery]:
    return {file.stem: _parse(file) for file in sorted(FOLDER.glob("*.cypher"))}


def _parse(file: Path) -> NamedQuery:
    text = file.read_text("utf-8")
    found = _PARAMETER.findall(text)
    return NamedQuery(
        name=file.stem,
        purpose=text.partition("\n")[0].removeprefix("// "),
        parameters={name: meaning for name, _, meaning in found},
        defaults={name: json.loads(default) for name, default, _ in found if default},
        text=text,
    )
