"""Write the tags and entities that transformers gives for sentences of our own.

    python bench/peers/classifier.py dslim/bert-base-NER > tests/fixtures/ner-tags.json
    python bench/peers/classifier.py tests/fixtures/classifier --make > tests/fixtures/classifier-tags.json

--make first writes a tiny random classifier there: weights, an ONNX export and a quantised one.
"""

import argparse
import json
import string
from pathlib import Path

import torch
from transformers import AutoModelForTokenClassification, AutoTokenizer, BertConfig, pipeline

SENTENCES = [
    "Hanako Mizunagi flew from Osaka to New York with Air Canada.",
    "The United Nations and the Red Cross opened offices in Nairobi, Kenya.",
    "Nobody landed here on Tuesday.",
    "Tokyo Osaka Sapporo: three Japanese stops of the World Cup tour.",
    "Dr. Kirigaura's flight left Zürich for São Paulo, said Swiss-born Ueli O'Brien.",
    "東京のターミナルからカナダへ Air Canada が飛ぶ。",
]
LABELS = ["O", "B-PER", "I-PER", "B-LOC", "I-LOC"]
INPUTS = ["input_ids", "attention_mask", "token_type_ids"]


def make(folder):
    from onnxruntime.quantization import quantize_dynamic

    (folder / "onnx").mkdir(parents=True, exist_ok=True)
    letters = string.ascii_letters
    subwords = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *letters, *(f"##{c}" for c in letters)]
    (folder / "vocab.txt").write_text("\n".join(subwords) + "\n")
    (folder / "tokenizer_config.json").write_text('{"do_lower_case": false}\n')
    torch.manual_seed(0)
    config = BertConfig(
        vocab_size=len(subwords),
        hidden_size=16,
        intermediate_size=32,
        num_hidden_layers=1,
        num_attention_heads=2,
        max_position_embeddings=96,
        initializer_range=0.2,
        id2label=dict(enumerate(LABELS)),
    )
    model = AutoModelForTokenClassification.from_config(config, attn_implementation="eager").eval()
    model.save_pretrained(folder)
    ids = torch.tensor([[2, 5, 6, 3]])
    torch.onnx.export(
        model,
        (ids, torch.tensor([[1, 1, 1, 0]]), torch.zeros_like(ids)),
        folder / "onnx/model.onnx",
        input_names=INPUTS,
        output_names=["logits"],
        dynamic_axes={name: {0: "batch", 1: "length"} for name in [*INPUTS, "logits"]},
        dynamo=False,
    )
    quantize_dynamic(folder / "onnx/model.onnx", folder / "onnx/model_quantized.onnx")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", help="a folder or a name on the hub")
    parser.add_argument("--make", action="store_true")
    arguments = parser.parse_args()
    torch.set_num_threads(1)
    if arguments.make:
        make(Path(arguments.model))

    tokenizer = AutoTokenizer.from_pretrained(arguments.model)
    model = AutoModelForTokenClassification.from_pretrained(arguments.model, dtype=torch.float32)
    find = pipeline("ner", model=model, tokenizer=tokenizer, aggregation_strategy="first")
    rows = []
    for text in SENTENCES:
        ids = tokenizer(text)["input_ids"]
        best = model(torch.tensor([ids])).logits[0].argmax(-1).tolist()
        row = {"text": text, "ids": ids, "tags": [model.config.id2label[label] for label in best]}
        # The pipeline takes a whole run of kana for one word, and we do not.
        if max(text) < "\u3000":
            row["entities"] = [[e["entity_group"], e["start"], e["end"]] for e in find(text)]
        rows.append(row)
    print(json.dumps(rows, ensure_ascii=False))


if __name__ == "__main__":
    main()
