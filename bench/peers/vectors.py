"""Write PyTorch's last hidden states for one passage: the oracle for our encoder.

    python bench/peers/vectors.py MODEL tests/fixtures/vectors/NAME.safetensors

MODEL is a folder or a name on the hub. The passage runs alone in fp32. The file holds the states of
a few tokens, and its metadata the text, its ids and where those tokens are. With --whole the passage is
repeated to 512 tokens, and every state is kept.
"""

import argparse
import json

import torch
from safetensors.torch import save_file
from transformers import AutoModel, AutoTokenizer

PASSAGE = "霧ヶ浦空港（英: Kirigaura Airport）は1968年4月に開港し、長さ2,500mの滑走路を持つ。"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model")
    parser.add_argument("out")
    parser.add_argument("--whole", action="store_true")
    arguments = parser.parse_args()

    tokenizer = AutoTokenizer.from_pretrained(arguments.model)
    model = AutoModel.from_pretrained(arguments.model, dtype=torch.float32).eval()
    text = PASSAGE * (40 if arguments.whole else 1)
    ids = tokenizer(text, truncation=True, max_length=512)["input_ids"]
    tokens = list(range(len(ids))) if arguments.whole else [0, 3, len(ids) // 2, len(ids) - 1]
    with torch.inference_mode():
        states = model(torch.tensor([ids])).last_hidden_state[0, tokens]
    metadata = {"text": text, "ids": json.dumps(ids), "tokens": json.dumps(tokens)}
    save_file({"states": states}, arguments.out, metadata)


if __name__ == "__main__":
    main()
