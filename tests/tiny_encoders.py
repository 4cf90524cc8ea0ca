"""Folders with encoders of random weights, made without PyTorch, which takes seconds to import."""

import json
import string

import numpy as np
import pytest

SIZE, DEPTH, POSITIONS = 64, 3, 256
LETTERS = string.ascii_lowercase + string.digits + string.punctuation + "åäö打气"
WORDS = ["bank", "river", "mud", "loan", "cash", "rock", "band"]
WORD_PIECES = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *WORDS, *LETTERS, *(f"##{one}" for one in LETTERS)]
FAMILIES = ("bert", "roberta", "xlm-roberta")

_SPECIAL = ["<s>", "<pad>", "</s>", "<unk>"]


def tokenizer(family):
    """WordPiece for BERT, byte pairs for RoBERTa, and Unigram for XLM-R."""
    tokenizers = pytest.importorskip("tokenizers")
    models, splitters, processors = tokenizers.models, tokenizers.pre_tokenizers, tokenizers.processors
    if family == "bert":
        made = tokenizers.Tokenizer(models.WordPiece(_numbered(WORD_PIECES), unk_token="[UNK]"))
        made.normalizer = tokenizers.normalizers.BertNormalizer(strip_accents=False)
        made.pre_tokenizer = splitters.BertPreTokenizer()
        made.post_processor = processors.BertProcessing(("[SEP]", 3), ("[CLS]", 2))
    elif family == "roberta":
        pairs = [(f"Ġ{word}"[:at], word[at - 1]) for word in WORDS for at in range(1, len(word) + 1)]
        pieces = [*_SPECIAL, *sorted(splitters.ByteLevel.alphabet()), *map("".join, pairs)]
        made = tokenizers.Tokenizer(models.BPE(_numbered(pieces), list(dict.fromkeys(pairs))))
        made.pre_tokenizer = splitters.ByteLevel(add_prefix_space=False)
        made.post_processor = processors.RobertaProcessing(("</s>", 2), ("<s>", 0), add_prefix_space=False)
    else:
        pieces = [*_SPECIAL, "▁", *LETTERS, *(f"▁{word}" for word in WORDS)]
        made = tokenizers.Tokenizer(models.Unigram([(piece, -1.0) for piece in pieces], 3))
        made.normalizer, made.pre_tokenizer = tokenizers.normalizers.NFKC(), splitters.Metaspace()
        made.post_processor = processors.BertProcessing(("</s>", 2), ("<s>", 0))
    made.add_special_tokens(WORD_PIECES[:5] if family == "bert" else _SPECIAL)
    return made


def write_encoder(folder, family="bert", *, seed=0, positions=POSITIONS, kind=np.float32, rename=str):
    for module in ("huggingface_hub", "onnx", "onnxruntime"):
        pytest.importorskip(module)
    folder.mkdir(exist_ok=True)
    (pieces := tokenizer(family)).save(str(folder / "tokenizer.json"))
    config = {
        "model_type": family,
        "vocab_size": pieces.get_vocab_size(),
        "pad_token_id": int(family != "bert"),
        "max_position_embeddings": positions,
        "type_vocab_size": 2,
        "hidden_size": SIZE,
        "intermediate_size": 2 * SIZE,
        "num_hidden_layers": DEPTH,
        "num_attention_heads": 4,
    }
    (folder / "config.json").write_text(json.dumps(config))
    weights = {rename(name): array.astype(kind) for name, array in _weights(config, np.random.default_rng(seed))}
    pytest.importorskip("safetensors.numpy").save_file(weights, folder / "model.safetensors", {"format": "pt"})
    return folder


def _numbered(pieces):
    return {piece: number for number, piece in enumerate(dict.fromkeys(pieces))}


def _weights(config, random):
    """They are large enough for context to matter."""
    tables = {"word": config["vocab_size"], "position": config["max_position_embeddings"], "token_type": 2}
    for name, rows in tables.items():
        yield f"embeddings.{name}_embeddings.weight", random.normal(0, 1 if name == "word" else 0.3, (rows, SIZE))
    square = ["attention.self.query", "attention.self.key", "attention.self.value", "attention.output.dense"]
    layer = dict.fromkeys(square, (SIZE, SIZE)) | {
        "intermediate.dense": (2 * SIZE, SIZE),
        "output.dense": (SIZE, 2 * SIZE),
        "attention.output.LayerNorm": (SIZE,),
        "output.LayerNorm": (SIZE,),
    }
    shapes = {f"encoder.layer.{number}.{name}": shape for number in range(DEPTH) for name, shape in layer.items()}
    for name, shape in (shapes | {"embeddings.LayerNorm": (SIZE,)}).items():
        yield f"{name}.weight", random.normal("LayerNorm" in name, shape[-1] ** -0.5, shape)
        yield f"{name}.bias", random.normal(0, 0.1, shape[0])
