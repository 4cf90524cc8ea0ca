"""The two ways to run an encoder, each an extra of the package."""

from importlib.util import find_spec

from graphwsd.base.errors import EncoderError

_MODULES = {
    "encoder": ("huggingface_hub", "onnx", "onnxruntime", "safetensors", "tokenizers"),
    "torch": ("torch", "transformers"),
}


def has_extra(extra: str) -> bool:
    return all(map(find_spec, _MODULES[extra]))


def require_extra(extra: str, purpose: str) -> None:
    if not has_extra(extra):
        raise EncoderError(f"{purpose} needs the extra `{extra}`: in graphwsd's checkout, pip install '.[{extra}]'")


def require_runtime() -> None:
    """Either will do for the usual encoders."""
    if not has_extra("torch"):
        require_extra("encoder", "an encoder")
