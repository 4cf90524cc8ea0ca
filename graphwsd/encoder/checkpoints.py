"""Which encoder is meant, and where its files are: in a folder, or on the Hugging Face hub."""

import hashlib
import logging
from pathlib import Path
from typing import NamedTuple

from graphwsd.base.errors import EncoderError
from graphwsd.base.files import StrPath
from graphwsd.base.languages import base_language
from graphwsd.encoder.extras import require_runtime

log = logging.getLogger(__name__)

AUTO = "auto"
CONFIG, TOKENIZER, WEIGHTS = "config.json", "tokenizer.json", "model.safetensors"

_BY_LANGUAGE = {"en": "google-bert/bert-base-uncased", "zh": "google-bert/bert-base-chinese"}
_MULTILINGUAL = "FacebookAI/xlm-roberta-base"
_READ_FILES = (CONFIG, "tokenizer*.json", "vocab.*", "merges.txt", "*.model", "*.safetensors", "pytorch_model*.bin")
_SAMPLES, _SAMPLE_BYTES = 256, 4096


class Checkpoint(NamedTuple):
    name: str
    """A name on the hub, or the absolute path of a folder."""
    revision: str
    """The hub's commit, or a checksum of the folder."""

    @property
    def is_folder(self) -> bool:
        return Path(self.name).is_absolute()

    def file(self, name: str) -> Path | None:
        """One of its files, if it has it. The hub is asked only for a file that this machine has never asked for."""
        if self.is_folder:
            return path if (path := Path(self.name, name)).is_file() else None
        return _from_hub(self.name, name, self.revision)

    def check(self) -> None:
        """Vectors from other weights would give wrong answers with no sign of it."""
        if self.is_folder and not self.file(CONFIG):
            raise EncoderError(f"the encoder is no longer in {self.name}; put it back, or train again")
        if self.is_folder and _checksum(Path(self.name)) != self.revision:
            raise EncoderError(f"the encoder in {self.name} has changed; put the old one back, or train again")


def encoder_name(encoder: StrPath, language: str) -> str:
    """`auto` stands for the usual encoder of the language."""
    if (name := str(encoder)).lower() == AUTO:
        name = _BY_LANGUAGE.get(base_language(language), _MULTILINGUAL)
        log.info("--encoder auto chose %s", name)
    return name


def checkpoint(encoder: StrPath, language: str) -> Checkpoint:
    """The present state of a folder, or of a name on the hub."""
    name = encoder_name(encoder, language)
    require_runtime()
    if (folder := Path(name).expanduser()).exists() or folder.is_absolute() or name.startswith("."):
        if not (folder / CONFIG).is_file():
            raise EncoderError(f"{name} is not the folder of a Hugging Face encoder: it has no {CONFIG}")
        return Checkpoint(str(folder.resolve()), _checksum(folder))
    if (config := _from_hub(name, CONFIG, None)) is None:
        raise EncoderError(f"{name!r} is not a Hugging Face encoder: it has no {CONFIG}")
    return Checkpoint(name, config.parent.name)  # the hub's cache keeps files under their commit


def _from_hub(name: str, file: str, revision: str | None) -> Path | None:
    from huggingface_hub import hf_hub_download, try_to_load_from_cache
    from huggingface_hub.errors import EntryNotFoundError, LocalEntryNotFoundError

    try:
        if revision and (known := try_to_load_from_cache(name, file, revision=revision)):
            return Path(known) if isinstance(known, str) else None
        return Path(hf_hub_download(name, file, revision=revision))
    except Exception as error:  # the hub, its HTTP client and the disk each have their own
        if isinstance(error, EntryNotFoundError) and not isinstance(error, LocalEntryNotFoundError):
            return None
        cause = str(error).strip().partition("\n")[0]
        raise EncoderError(f"{name!r} is no folder, and cannot be fetched from Hugging Face: {cause}") from error


def _checksum(folder: Path) -> str:
    """Of a sample of each file, since reading all the weights would take as long as loading them."""
    digest = hashlib.sha256()
    for path in sorted(path for pattern in _READ_FILES for path in folder.glob(pattern) if path.is_file()):
        size = path.stat().st_size
        with path.open("rb") as file:
            for start in range(0, size, max(size // _SAMPLES, _SAMPLE_BYTES)):
                file.seek(start)
                digest.update(file.read(_SAMPLE_BYTES))
    return digest.hexdigest()[:40]
