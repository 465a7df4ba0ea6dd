"""Steps of full fine-tuning in PyTorch, from the weights and batches that bench/training.ts wrote.

    steps.py FOLDER

FOLDER holds the encoder, heads.safetensors and job.json. Prints each step's loss and seconds.
"""

import json
import sys
import time
from pathlib import Path

import torch
from safetensors.torch import load_file
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoModel

from reference import BEGIN, INSIDE, Tagger

folder = Path(sys.argv[1])
job = json.loads((folder / "job.json").read_text())
heads = load_file(folder / "heads.safetensors")
attributes = len(heads["heads.output.bias"]) // 3
rate = job["dropout"]
bert = AutoModel.from_pretrained(folder, hidden_dropout_prob=rate, attention_probs_dropout_prob=rate)
model = Tagger(bert, attributes, uses_hidden_layer=True).train().to(job["device"])
model.dropout.p = rate
width = bert.config.hidden_size
for nth, (hidden, classifier) in enumerate(zip(model.output_layer, model.classifiers)):
    columns, tags = slice(nth * width, (nth + 1) * width), slice(nth * 3, nth * 3 + 3)
    hidden.load_state_dict({"weight": heads["heads.hidden.weight"][columns], "bias": heads["heads.hidden.bias"][columns]})
    classifier.load_state_dict({"weight": heads["heads.output.weight"][tags, columns], "bias": heads["heads.output.bias"][tags]})
optimiser = torch.optim.AdamW(model.parameters(), lr=job["rate"], fused=True)


def tags_of(sequence):
    tags = torch.zeros(len(sequence["ids"]), attributes, dtype=torch.long)
    for span in sequence["spans"]:
        tags[span["start"] : span["end"], span["attribute"]] = INSIDE
        tags[span["start"], span["attribute"]] = BEGIN
    return tags


results = {"losses": [], "seconds": []}
for batch in job["batches"]:
    ids = pad_sequence([torch.tensor(sequence["ids"]) for sequence in batch], True)
    tags = pad_sequence([tags_of(sequence) for sequence in batch], True, -100)
    started = time.perf_counter()
    ids, tags = ids.to(job["device"]), tags.to(job["device"])
    logits = model(ids, ids > 0, torch.arange(ids.shape[1], device=ids.device).expand_as(ids))
    loss = torch.nn.functional.cross_entropy(logits.permute(0, 3, 2, 1), tags)
    loss.backward()
    torch.nn.utils.clip_grad_norm_(model.parameters(), 1)
    optimiser.step()
    optimiser.zero_grad()
    # Reading the loss waits for a GPU to finish.
    results["losses"].append(loss.item())
    results["seconds"].append(time.perf_counter() - started)
print(json.dumps(results))
