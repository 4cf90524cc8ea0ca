"""Putting the data, the script, the styles and plotly.js into one file."""

from importlib.resources import files
from typing import Any

import jinja2
from plotly.offline import get_plotlyjs

_SCRIPTS = {
    "corpus": ("parts", "address", "concordance", "corpus", "page"),
    "lexicon": ("parts", "address", "lexicon", "page"),
}


def render(name: str, kind: str, language: str, data: dict[str, Any]) -> bytes:
    assets = files(__package__) / "assets"
    environment = jinja2.Environment(autoescape=True, undefined=jinja2.StrictUndefined)
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    page = environment.from_string((assets / "page.html").read_text("utf-8")).render(
        name=name,
        kind=kind,
        language=language,
        data=data,
        style=(assets / "page.css").read_text("utf-8"),
        scripts=[*((assets / f"{part}.js").read_text("utf-8") for part in _SCRIPTS[kind]), get_plotlyjs()],
    )
    return page.encode(errors="replace")
