"""Run a model from `export --onnx --data` in onnxruntime, and print each passage's logits.

    python bench/peers/exported.py FOLDER
"""

import json
import sys
from pathlib import Path

import numpy as np
import onnxruntime


def main():
    folder = Path(sys.argv[1])
    session = onnxruntime.InferenceSession(folder / "model.onnx")
    for line in (folder / "inputs.jsonl").open(encoding="utf-8"):
        passage = json.loads(line)
        passage["attention_mask"] = [1] * len(passage.get("input_ids", []))
        feeds = {i.name: np.array([passage[i.name]], np.int64) for i in session.get_inputs()}
        print(json.dumps(session.run(["logits"], feeds)[0].ravel().tolist()))


if __name__ == "__main__":
    main()
