"""The reference pipeline in PyTorch: the baseline that our speed and accuracy are measured against.

    python bench/peers/reference.py predict CATEGORY_FOLDER --encoder MODEL --threads 2

CATEGORY_FOLDER is one category of SHINRA's tokenised distribution. Every non-empty line of a page
is one input to BERT, a word's vector is that of its first subword, and each attribute has its own
O/B/I head. Without --checkpoint the heads are random, which does for timing.
"""

import argparse
import json
import time
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import nn
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoConfig, AutoModel, AutoTokenizer

from memory import peak_memory_bytes

OUTSIDE, BEGIN, INSIDE = range(3)
MAX_SUBWORDS = 510
BATCH_LINES = 8


@dataclass
class Line:
    number: int
    ids: list[int]  # with [CLS] and [SEP]
    first_subwords: list[int]  # for each word, an index into ids
    ranges: list[list[int]]  # for each word, its start and end in code points


def read_lines(path):
    """Only LF ends a line here, where str.splitlines would end one at U+2028 too."""
    return path.read_text(encoding="utf-8").removesuffix("\n").split("\n")


class Category:
    """A folder with <Category>_dist.json, vocab.txt and tokens/, read for one encoder."""

    def __init__(self, folder, tokenizer):
        self.folder = folder
        self.tokenizer = tokenizer
        self.subwords = read_lines(folder / "vocab.txt")
        # A subword that the encoder lacks is [UNK], so lengths are the same under any encoder.
        known = tokenizer.get_vocab()
        self.model_ids = [known.get(subword, tokenizer.unk_token_id) for subword in self.subwords]

    def page_ids(self):
        return sorted(path.stem for path in (self.folder / "tokens").glob("*.txt"))

    def attributes(self):
        rows = read_lines(next(self.folder.glob("*_dist.json*")))
        return sorted({json.loads(row)["attribute"] for row in rows if row})

    def page(self, page_id):
        rows = read_lines(self.folder / "tokens" / f"{page_id}.txt")
        return [self.line(number, row) for number, row in enumerate(rows) if row.strip()]

    def line(self, number, row):
        line = Line(number, [self.tokenizer.cls_token_id], [], [])
        for triple in row.split()[:MAX_SUBWORDS]:
            subword, start, end = map(int, triple.split(","))
            if line.ranges and self.subwords[subword].startswith("##"):
                line.ranges[-1][1] = end
            else:
                line.first_subwords.append(len(line.ids))
                line.ranges.append([start, end])
            line.ids.append(self.model_ids[subword])
        line.ids.append(self.tokenizer.sep_token_id)
        return line


def collate(lines, pad_id):
    """The model's inputs, padded to the longest line."""

    def padded(rows, value):
        return pad_sequence([torch.tensor(row) for row in rows], True, value)

    return (
        padded([line.ids for line in lines], pad_id),
        padded([[1] * len(line.ids) for line in lines], 0),
        padded([line.first_subwords for line in lines], 0),
    )


class Tagger(nn.Module):
    """Has a checkpoint's keys. Early checkpoints saved each head's hidden layer but never used it."""

    def __init__(self, bert, attribute_count, uses_hidden_layer):
        super().__init__()
        width = bert.config.hidden_size
        self.bert = bert
        self.uses_hidden_layer = uses_hidden_layer
        self.dropout = nn.Dropout(0.1)
        self.output_layer = nn.ModuleList(nn.Linear(width, width) for _ in range(attribute_count))
        self.classifiers = nn.ModuleList(nn.Linear(width, 3) for _ in range(attribute_count))

    def forward(self, ids, mask, first_subwords):
        """Logits as [line, attribute, word, tag]."""
        states = self.bert(ids, attention_mask=mask).last_hidden_state
        words = self.dropout(states.take_along_dim(first_subwords.unsqueeze(-1), dim=1))
        logits = [
            classifier(hidden(words).relu() if self.uses_hidden_layer else words)
            for hidden, classifier in zip(self.output_layer, self.classifiers)
        ]
        return torch.stack(logits, dim=1)


def greedy_spans(best, best_without_inside):
    """Spans as [first word, last word], from left to right, with no I at the start or after O."""
    spans = []
    tag = OUTSIDE
    for word, (free, constrained) in enumerate(zip(best, best_without_inside)):
        tag = constrained if tag == OUTSIDE else free
        if tag == BEGIN:
            spans.append([word, word])
        elif tag == INSIDE:
            spans[-1][1] = word
    return spans


def batches(lines):
    return [lines[at : at + BATCH_LINES] for at in range(0, len(lines), BATCH_LINES)]


@torch.inference_mode()
def predict_page(model, attributes, page_id, lines, pad_id):
    records = []
    for batch in batches(lines):
        logits = model(*(part.to(model.bert.device) for part in collate(batch, pad_id)))
        choices = zip(logits.argmax(-1).tolist(), logits[..., :INSIDE].argmax(-1).tolist())
        for line, (best, constrained) in zip(batch, choices):
            words = len(line.ranges)
            for nth, attribute in enumerate(attributes):
                for first, last in greedy_spans(best[nth][:words], constrained[nth]):
                    offsets = {
                        "start": {"line_id": line.number, "offset": line.ranges[first][0]},
                        "end": {"line_id": line.number, "offset": line.ranges[last][1]},
                    }
                    records.append(
                        {"page_id": int(page_id), "attribute": attribute, "text_offset": offsets}
                    )
    return records


def load_tagger(encoder, attribute_count, heads, checkpoint=None):
    torch.manual_seed(0)
    if checkpoint:
        bert = AutoModel.from_config(AutoConfig.from_pretrained(encoder), dtype=torch.float32)
    else:
        bert = AutoModel.from_pretrained(encoder, dtype=torch.float32)
    model = Tagger(bert, attribute_count, uses_hidden_layer=heads == "two-layer")
    if checkpoint:
        state = torch.load(checkpoint, map_location="cpu", weights_only=True)
        state.pop("bert.embeddings.position_ids", None)
        model.load_state_dict(state)
    else:
        # Random heads would tag most words, and building those records is not the reference's cost.
        for classifier in model.classifiers:
            classifier.bias.data[OUTSIDE] = 10
    return model.eval()


def predict(arguments):
    """Times token files to finished records. Loading and one warm-up batch are counted apart."""
    if arguments.threads:
        torch.set_num_threads(arguments.threads)
    started = time.perf_counter()
    tokenizer = AutoTokenizer.from_pretrained(arguments.encoder)
    category = Category(arguments.folder, tokenizer)
    attributes = read_lines(arguments.attributes) if arguments.attributes else category.attributes()
    model = load_tagger(arguments.encoder, len(attributes), arguments.heads, arguments.checkpoint)
    model.to(arguments.device)
    page_ids = arguments.pages or category.page_ids()
    pad_id = tokenizer.pad_token_id
    predict_page(model, attributes, page_ids[0], category.page(page_ids[0])[:BATCH_LINES], pad_id)
    loaded = time.perf_counter()

    rows, lengths = [], []
    for page_id in page_ids:
        lines = category.page(page_id)
        if arguments.articles:
            kept = {number for number, _ in json.loads(arguments.articles.read_bytes())[page_id]}
            lines = [line for line in lines if line.number in kept]
        records = predict_page(model, attributes, page_id, lines, pad_id)
        rows += [json.dumps(record, ensure_ascii=False) + "\n" for record in records]
        lengths += [[len(line.ids) for line in batch] for batch in batches(lines)]
    seconds = time.perf_counter() - loaded

    if arguments.out:
        arguments.out.write_text("".join(rows), encoding="utf-8")
    report = {
        "pages": len(page_ids),
        "attributes": len(attributes),
        "heads": arguments.heads,
        "threads": torch.get_num_threads(),
        "loadSeconds": loaded - started,
        "seconds": seconds,
        "secondsPerPage": seconds / len(page_ids),
        "peakMemoryBytes": peak_memory_bytes(),
        "positions": sum(map(sum, lengths)),
        "paddedPositions": sum(len(batch) * max(batch) for batch in lengths),
        "records": len(rows),
    }
    print(json.dumps(report))


def epoch(arguments):
    """Times one epoch. Every word is labelled O, which costs what any labels do."""
    if arguments.threads:
        torch.set_num_threads(arguments.threads)
    started = time.perf_counter()
    tokenizer = AutoTokenizer.from_pretrained(arguments.encoder)
    category = Category(arguments.folder, tokenizer)
    model = load_tagger(arguments.encoder, len(category.attributes()), arguments.heads).train()
    optimiser = torch.optim.AdamW(model.parameters(), lr=1e-5, fused=True)
    page_ids = arguments.pages or category.page_ids()
    loaded = time.perf_counter()

    # Consecutive lines pad less than shuffled ones would, which is in the reference's favour.
    for batch in batches([line for page_id in page_ids for line in category.page(page_id)]):
        logits = model(*collate(batch, tokenizer.pad_token_id)).flatten(0, 2)
        nn.functional.cross_entropy(logits, torch.zeros(len(logits), dtype=torch.long)).backward()
        nn.utils.clip_grad_norm_(model.parameters(), 1)
        optimiser.step()
        optimiser.zero_grad()
    report = {
        "loadSeconds": loaded - started,
        "secondsPerPage": (time.perf_counter() - loaded) / len(page_ids),
        "peakMemoryBytes": peak_memory_bytes(),
    }
    print(json.dumps(report))


def main(words=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=["predict", "epoch"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--encoder", required=True, help="a folder or a name on the hub")
    parser.add_argument("--heads", choices=["two-layer", "linear"], default="two-layer")
    parser.add_argument("--checkpoint", type=Path, help="best.model")
    parser.add_argument("--attributes", type=Path, help="the checkpoint's attributes.txt")
    parser.add_argument("--pages", nargs="+", metavar="ID", help="all, unless given")
    parser.add_argument("--articles", type=Path, help="by page, the only lines to predict")
    parser.add_argument("--threads", type=int)
    parser.add_argument("--device", default="cpu", help="for predict")
    parser.add_argument("--out", type=Path, help="where to write the records")
    arguments = parser.parse_args(words)
    if arguments.checkpoint and not arguments.attributes:
        parser.error("--checkpoint needs --attributes, which gives the order of its heads")
    {"predict": predict, "epoch": epoch}[arguments.job](arguments)


if __name__ == "__main__":
    main()
