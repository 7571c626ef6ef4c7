"""Converts SmolLM2's BF16 safetensors to Q8_0 GGUF without PyTorch.

usage: to_gguf.py MODEL_DIR OUT.gguf
"""

import json
import sys
from pathlib import Path
from typing import Any

import gguf
import numpy as np

Q8 = gguf.GGMLQuantizationType.Q8_0


def load(path: Path) -> Any:
    return json.loads(path.read_text(encoding="utf-8"))


def add_architecture(writer: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])


def add_tokenizer(writer: gguf.GGUFWriter, folder: Path, config: dict[str, Any]) -> None:
    tokenizer = load(folder / "tokenizer.json")
    ids, merges = tokenizer["model"]["vocab"], tokenizer["model"]["merges"]
    tokens = sorted(ids, key=ids.get)
    special = {token["content"] for token in tokenizer["added_tokens"]}
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types([gguf.TokenType.CONTROL if t in special else gguf.TokenType.NORMAL for t in tokens])
    writer.add_token_merges([merge if isinstance(merge, str) else " ".join(merge) for merge in merges])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)
    writer.add_chat_template(load(folder / "tokenizer_config.json")["chat_template"])


def add_tensors(writer: gguf.GGUFWriter, folder: Path, config: dict[str, Any]) -> None:
    file = np.memmap(folder / "model.safetensors", np.uint8, "r")
    body = 8 + int.from_bytes(bytes(file[:8]), "little")
    header = json.loads(bytes(file[8:body]))
    header.pop("__metadata__", None)
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    rotated = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    for name, entry in header.items():
        target = names.get_name(name, try_suffixes=(".weight",))
        if entry["dtype"] != "BF16" or target is None:
            sys.exit(f"{name}: not a BF16 tensor of a Llama model")
        start, end = entry["data_offsets"]
        # BF16 is the upper half of a 32-bit float.
        halves = np.asarray(file[body + start : body + end]).view("<u2")
        tensor = (halves.astype("<u4") << 16).view("<f4").reshape(entry["shape"])
        if heads := rotated.get(name.split(".")[-2]):
            # llama.cpp rotates neighbouring rows, where Transformers rotates the two halves of a head.
            tensor = tensor.reshape(heads, 2, -1, tensor.shape[1]).swapaxes(1, 2).reshape(tensor.shape)
        if tensor.ndim == 1:
            writer.add_tensor(target, tensor)
        else:
            writer.add_tensor(target, gguf.quantize(tensor, Q8), raw_dtype=Q8)


def main(source: str, destination: str) -> None:
    folder = Path(source)
    config = load(folder / "config.json")
    writer = gguf.GGUFWriter(destination, "llama")
    add_architecture(writer, config)
    add_tokenizer(writer, folder, config)
    add_tensors(writer, folder, config)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


if __name__ == "__main__":
    main(*sys.argv[1:])
