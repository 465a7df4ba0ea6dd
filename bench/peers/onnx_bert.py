"""BERT-base in Python's onnxruntime, as fast as its own tools make it.

    python bench/peers/onnx_bert.py export FOLDER --encoder MODEL
    python bench/peers/onnx_bert.py predict FOLDER ARTICLES

`export` writes a token classifier with fused operators and int8 weights, in the layout that
transformers.js reads too. `predict` tags the lines of ARTICLES, sorted by length. The heads are
random and tag nothing, so building records costs the peer nothing.
"""

import argparse
import json
import os
import time
from pathlib import Path

import numpy as np
import onnxruntime
from tokenizers import Tokenizer

from memory import peak_memory_bytes

# O, B and I for each of Airport's attributes.
COLUMNS = 3 * 19
GRAPH = "onnx/model_quantized.onnx"
# Larger batches pad more, and smaller ones make poor use of the cores.
BATCH_TOKENS = 256


def export(arguments):
    import torch
    from onnxruntime.quantization import QuantType, quantize_dynamic
    from onnxruntime.transformers.optimizer import optimize_model
    from transformers import AutoModelForTokenClassification, AutoTokenizer

    folder = arguments.folder
    (folder / "onnx").mkdir(parents=True, exist_ok=True)
    model = AutoModelForTokenClassification.from_pretrained(
        arguments.encoder, num_labels=COLUMNS, attn_implementation="eager"
    ).eval()
    model.config.save_pretrained(folder)
    AutoTokenizer.from_pretrained(arguments.encoder).save_pretrained(folder)
    names = ["input_ids", "attention_mask", "token_type_ids"]
    plain = folder / "onnx/model.onnx"
    torch.onnx.export(
        model,
        tuple(torch.ones(2, 8, dtype=torch.long) for _ in names),
        plain,
        input_names=names,
        output_names=["logits"],
        dynamic_axes={name: {0: "batch", 1: "length"} for name in [*names, "logits"]},
        dynamo=False,
    )
    config = model.config
    fused = optimize_model(str(plain), "bert", config.num_attention_heads, config.hidden_size)
    fused.save_model_to_file(str(plain))
    quantize_dynamic(
        plain,
        folder / GRAPH,
        weight_type=QuantType.QInt8,
        extra_options={"DefaultTensorType": 1},
    )
    plain.unlink()
    print(json.dumps(fused.get_fused_operator_statistics()))


def batches(encodings, most_tokens):
    batch = []
    for ids in sorted((encoding.ids for encoding in encodings), key=len):
        if batch and (len(batch) + 1) * len(ids) > most_tokens:
            yield batch
            batch = []
        batch.append(ids)
    yield batch


def tag(session, tokenizer, lines, most_tokens):
    tags = []
    for batch in batches(tokenizer.encode_batch(lines), most_tokens):
        ids = np.zeros((len(batch), len(batch[-1])), np.int64)
        for row, own in zip(ids, batch):
            row[: len(own)] = own
        feeds = {
            "input_ids": ids,
            "attention_mask": (ids > 0).astype(np.int64),
            "token_type_ids": np.zeros_like(ids),
        }
        (logits,) = session.run(None, feeds)
        tags.append(logits.reshape(*ids.shape, -1, 3).argmax(-1))
    return tags


def predict(arguments):
    started = time.perf_counter()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = len(os.sched_getaffinity(0))
    session = onnxruntime.InferenceSession(arguments.folder / GRAPH, options)
    tokenizer = Tokenizer.from_file(str(arguments.folder / "tokenizer.json"))
    tokenizer.enable_truncation(512)
    tag(session, tokenizer, ["空港である。"], 1)
    loaded = time.perf_counter()

    articles = json.loads(arguments.articles.read_text(encoding="utf-8"))
    for lines in articles.values():
        tag(session, tokenizer, [text for _, text in lines], arguments.batch_tokens)
    report = {
        "secondsPerPage": (time.perf_counter() - loaded) / len(articles),
        "loadSeconds": loaded - started,
        "peakMemoryBytes": peak_memory_bytes(),
    }
    print(json.dumps(report))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True)
    exporting = commands.add_parser("export")
    exporting.add_argument("folder", type=Path)
    exporting.add_argument("--encoder", required=True)
    exporting.set_defaults(run=export)
    predicting = commands.add_parser("predict")
    predicting.add_argument("folder", type=Path)
    predicting.add_argument("articles", type=Path)
    predicting.add_argument("--batch-tokens", type=int, default=BATCH_TOKENS)
    predicting.set_defaults(run=predict)
    arguments = parser.parse_args()
    arguments.run(arguments)


if __name__ == "__main__":
    main()
