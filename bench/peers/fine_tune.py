"""PyTorch's usual fine-tuning for NER: one softmax over B-/I- labels, a sentence an input.

    fine_tune.py PLAIN_FOLDER DIST_FILE OUT --encoder NAME [--layers N] [--epochs N]

Trains on the labelled pages, keeps the epoch that does best on a tenth of them, and writes records
for the other pages, to be scored with `shinra-studio score`. Every subword is tagged, since
Japanese has no spaces to find words by.
"""

import argparse
import copy
import json
import random
from collections import defaultdict
from pathlib import Path

import torch
from transformers import AutoModelForTokenClassification, AutoTokenizer, get_linear_schedule_with_warmup

BATCH = 16
DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


def read_lines(folder, tokenizer):
    """Every line that has text: (page, line number, ids, character ranges)."""
    lines = []
    for path in sorted(Path(folder).glob("*.txt")):
        for number, text in enumerate(path.read_text(encoding="utf-8").split("\n")):
            if text.strip():
                encoded = tokenizer(text, truncation=True, max_length=512, return_offsets_mapping=True)
                # The space mark alone covers no character of its own.
                marks = [token == "▁" for token in encoded.tokens()]
                ranges = [(0, 0) if mark else pair for mark, pair in zip(marks, encoded["offset_mapping"])]
                lines.append((path.stem, number, encoded["input_ids"], ranges))
    return lines


def tags_of(ranges, spans, attributes):
    tags = [0 if end > start else -100 for start, end in ranges]
    for attribute, first, last in spans:
        inside = [at for at, (start, end) in enumerate(ranges) if start < last and end > first and end > start]
        for nth, at in enumerate(inside):
            tags[at] = 1 + 2 * attributes.index(attribute) + (nth > 0)
    return tags


def batches(lines):
    """Lines of similar length together, which spares padding."""
    lines = random.sample(lines, len(lines))
    groups = []
    for start in range(0, len(lines), 32 * BATCH):
        some = sorted(lines[start : start + 32 * BATCH], key=lambda line: len(line[2]))
        groups += [some[at : at + BATCH] for at in range(0, len(some), BATCH)]
    return random.sample(groups, len(groups))


def padded(rows, value):
    return torch.nn.utils.rnn.pad_sequence([torch.tensor(row) for row in rows], True, value).to(DEVICE)


def inputs_of(batch, pad):
    ids = padded([line[2] for line in batch], pad)
    return {"input_ids": ids, "attention_mask": ids != pad}


@torch.inference_mode()
def predict(model, lines, attributes, pad):
    model.eval()
    found = []
    for batch in batches(lines):
        rows = model(**inputs_of(batch, pad)).logits.argmax(-1).tolist()
        for (page, number, _, ranges), tags in zip(batch, rows):
            current = None
            for (start, end), tag in zip(ranges, tags):
                if end == start:
                    continue
                attribute = attributes[(tag - 1) // 2] if tag else None
                if current and tag % 2 == 0 and current[2] == attribute:
                    current[4] = end
                else:
                    current = [page, number, attribute, start, end] if tag else None
                    found += [current] if current else []
    return {tuple(span) for span in found}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    for name in ("folder", "dist", "out", "--encoder"):
        parser.add_argument(name)
    parser.add_argument("--layers", type=int)
    parser.add_argument("--epochs", type=int, default=5)
    parser.add_argument("--rate", type=float, default=1e-4)
    parser.add_argument("--threads", type=int, default=torch.get_num_threads())
    args = parser.parse_args()
    torch.set_num_threads(args.threads)
    random.seed(0)
    torch.manual_seed(0)

    gold = defaultdict(list)
    for text in Path(args.dist).read_text(encoding="utf-8").splitlines():
        record = json.loads(text)
        start, end = record["text_offset"]["start"], record["text_offset"]["end"]
        gold[record["page_id"], start["line_id"]].append((record["attribute"], start["offset"], end["offset"]))
    attributes = sorted({span[0] for spans in gold.values() for span in spans})
    labelled = sorted({page for page, _ in gold})
    held_out = set(random.sample(labelled, len(labelled) // 10))
    answers = {(*place, *span) for place, spans in gold.items() if place[0] in held_out for span in spans}

    tokenizer = AutoTokenizer.from_pretrained(args.encoder)
    pad = tokenizer.pad_token_id
    lines = read_lines(args.folder, tokenizer)
    training = [line for line in lines if line[0] in labelled and line[0] not in held_out]
    layers = {"num_hidden_layers": args.layers} if args.layers else {}
    model = AutoModelForTokenClassification.from_pretrained(args.encoder, num_labels=1 + 2 * len(attributes), **layers)
    keep_used_rows(model, lines, pad)
    model.to(DEVICE)
    optimiser = torch.optim.AdamW(model.parameters(), lr=args.rate, fused=True)
    steps = args.epochs * len(batches(training))
    schedule = get_linear_schedule_with_warmup(optimiser, steps // 10, steps)

    best = (-1, None)
    for epoch in range(args.epochs):
        model.train()
        for batch in batches(training):
            tags = padded([tags_of(line[3], gold.get(line[:2], []), attributes) for line in batch], -100)
            model(**inputs_of(batch, pad), labels=tags).loss.backward()
            torch.nn.utils.clip_grad_norm_(model.parameters(), 1)
            optimiser.step()
            schedule.step()
            optimiser.zero_grad()
        found = predict(model, [line for line in lines if line[0] in held_out], attributes, pad)
        f1 = 2 * len(found & answers) / (len(found) + len(answers))
        print(f"epoch {epoch + 1}: validation F1 {f1:.3f}", flush=True)
        if f1 > best[0]:
            best = (f1, copy.deepcopy(model.state_dict()))
    model.load_state_dict(best[1])

    with open(args.out, "w", encoding="utf-8") as out:
        for page, number, attribute, start, end in sorted(
            predict(model, [line for line in lines if line[0] not in labelled], attributes, pad)
        ):
            offsets = {"start": {"line_id": number, "offset": start}, "end": {"line_id": number, "offset": end}}
            print(json.dumps({"page_id": page, "attribute": attribute, "text_offset": offsets}), file=out)


def keep_used_rows(model, lines, pad):
    """Drops the embedding rows that no line uses. It changes no result, and saves most of AdamW's time."""
    used = sorted({*range(pad + 1), *(token for line in lines for token in line[2])})
    row = {token: at for at, token in enumerate(used)}
    table = model.get_input_embeddings().weight.detach()[used]
    model.set_input_embeddings(torch.nn.Embedding.from_pretrained(table, freeze=False))
    for line in lines:
        line[2][:] = [row[token] for token in line[2]]


if __name__ == "__main__":
    main()
