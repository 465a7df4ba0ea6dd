"""Write PyTorch's last hidden states for sequences of ids: the oracle for our encoder.

    python bench/peers/vectors.py MODEL sequences.json vectors.safetensors

MODEL is a folder or a name on the hub. The JSON is a list of lists of ids, special ids included.
Sequence n runs alone in fp32, and gives the tensor named "n", of shape [length, hidden size].
"""

import argparse
import json
from pathlib import Path

import torch
from safetensors.torch import save_file
from transformers import AutoModel


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model")
    parser.add_argument("sequences", type=Path)
    parser.add_argument("out", type=Path)
    arguments = parser.parse_args()

    model = AutoModel.from_pretrained(arguments.model, dtype=torch.float32).eval()
    sequences = json.loads(arguments.sequences.read_text(encoding="utf-8"))
    with torch.inference_mode():
        states = [model(torch.tensor([ids])).last_hidden_state[0] for ids in sequences]
    save_file({str(nth): state.contiguous() for nth, state in enumerate(states)}, arguments.out)


if __name__ == "__main__":
    main()
