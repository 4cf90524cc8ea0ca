"""Language codes."""


def base_language(language: str) -> str:
    """The code without its region or script: `zh` for `zh-TW`."""
    code = language.lower().replace("_", "-").partition("-")[0]
    return {"cmn": "zh", "zho": "zh", "eng": "en", "swe": "sv"}.get(code, code)
