"""Train small reference checkpoints of both kinds of head, and write the spans that PyTorch gives.

    python bench/peers/checkpoints.py tests/fixtures/checkpoints
    python bench/peers/checkpoints.py OUT --category FOLDER --vocabulary vocab.txt --width 64

The encoder starts at random. Without --category it learns from four invented pages.
"""

import argparse
import json
import random
import re
import unicodedata
from pathlib import Path

import reference
import torch
from safetensors.torch import save_file
from transformers import AutoTokenizer, BertConfig, BertModel

SPECIAL = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"]
JAPANESE = {
    "tokenizer_class": "BertJapaneseTokenizer",
    "word_tokenizer_type": "mecab",
    "mecab_kwargs": {"mecab_dic": "ipadic"},
}
# ㈱ is three tokens, ### is one that begins with ##, and the encoder's vocabulary lacks 𠮷.
PAGE = """[{name}橋|別名]について

[{name}橋|別名]は[{town}市|所在地]にある橋。
𠮷の橋は ### [{year}年|開通年]に開通した。
管理は㈱{name}、事務所は[{town}市|所在地]。
"""
BRIDGES = [("カモメ", "汐見", 1968), ("ツバメ", "白鷺", 1994), ("ヒバリ", "星見", 2003), ("メジロ", "霧浦", 1987)]
LABEL = re.compile(r"\[(.+?)\|(.+?)\]")
WORD = re.compile(r"(#+)|[ァ-ー]+|\d+|\S")


def write_lines(path, lines):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")


def tokens_of(line):
    for word in WORD.finditer(line):
        if word[1]:
            yield word[0], word.start(), word.end()
            continue
        for at in range(word.start(), word.end()):
            for part in unicodedata.normalize("NFKC", line[at]):
                yield ("##" if at > word.start() else "") + part, at, at + 1


def write_invented_category(folder):
    """Gives the subwords that the encoder is to know."""
    ids, records = {}, []
    for page_id, (name, town, year) in enumerate(BRIDGES, 1):
        rows = []
        for number, line in enumerate(PAGE.format(name=name, town=town, year=year).splitlines()):
            while label := LABEL.search(line):
                line = line[: label.start()] + label[1] + line[label.end() :]
                edges = {"start": label.start(), "end": label.start() + len(label[1])}
                offset = {edge: {"line_id": number, "offset": at} for edge, at in edges.items()}
                offset["text"] = label[1]
                records.append({"page_id": str(page_id), "attribute": label[2], "text_offset": offset})
            triples = [(ids.setdefault(text, len(ids)), *at) for text, *at in tokens_of(line)]
            rows.append(" ".join("%d,%d,%d" % triple for triple in triples))
        write_lines(folder / "tokens" / f"{page_id}.txt", rows)
    write_lines(folder / "vocab.txt", ids)
    write_lines(folder / "Bridge_dist.jsonl", [json.dumps(row, ensure_ascii=False) for row in records])
    return SPECIAL + sorted(set(ids) - {"𠮷"})


def labelled_lines(category, attributes):
    """Each line of the labelled pages, with its tags as [attribute, word]."""
    records = [json.loads(row) for row in reference.read_lines(next(category.folder.glob("*_dist.json*")))]
    for page_id in sorted({record["page_id"] for record in records}):
        for line in category.page(page_id):
            tags = torch.zeros(len(attributes), len(line.ranges), dtype=torch.long)
            for record in records:
                start, end = record["text_offset"]["start"], record["text_offset"]["end"]
                if record["page_id"] != page_id or start["line_id"] != line.number:
                    continue
                words = [n for n, (a, b) in enumerate(line.ranges) if a < end["offset"] and b > start["offset"]]
                tags[attributes.index(record["attribute"]), words] = reference.INSIDE
                tags[attributes.index(record["attribute"]), words[:1]] = reference.BEGIN
            yield line, tags


def train(model, lines, steps):
    marked = [pair for pair in lines if pair[1].any()]
    optimizer = torch.optim.AdamW(model.parameters(), lr=3e-3)
    # Unweighted, so few steps would teach nothing but O.
    loss = torch.nn.CrossEntropyLoss(torch.tensor([1.0, 10, 10]))
    for _ in range(steps):
        optimizer.zero_grad()
        for line, tags in random.sample(marked, 3) + random.sample(lines, 1):
            logits = model(*reference.collate([line], 0))[0]
            loss(logits.flatten(0, 1), tags.flatten()).backward()
        optimizer.step()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("--category", type=Path, help="a folder of the tokenised distribution")
    parser.add_argument("--vocabulary", type=Path, help="the vocab.txt of Tohoku University's BERT")
    parser.add_argument("--width", type=int, default=16)
    parser.add_argument("--steps", type=int, default=100)
    arguments = parser.parse_args()
    torch.set_num_threads(1)
    out, width = arguments.out, arguments.width
    folder, encoder = arguments.category or out / "Bridge", out / "encoder"

    if arguments.category:
        subwords, settings = reference.read_lines(arguments.vocabulary), JAPANESE
    else:
        subwords, settings = write_invented_category(folder), {"tokenizer_class": "BertTokenizer"}
    write_lines(encoder / "vocab.txt", subwords)
    write_lines(encoder / "tokenizer_config.json", [json.dumps({**settings, "do_lower_case": False})])
    config = BertConfig(
        vocab_size=len(subwords),
        hidden_size=width,
        intermediate_size=2 * width,
        num_hidden_layers=2,
        num_attention_heads=2,
        max_position_embeddings=512 if arguments.category else 32,
    )
    config.save_pretrained(encoder)
    category = reference.Category(folder, AutoTokenizer.from_pretrained(encoder))
    attributes = category.attributes()[::-1]
    write_lines(out / "attributes.txt", attributes)
    lines = list(labelled_lines(category, attributes))

    for heads in ["two-layer", "linear"]:
        torch.manual_seed(0)
        random.seed(0)
        model = reference.Tagger(BertModel(config), len(attributes), heads == "two-layer")
        train(model, lines, arguments.steps)
        state, checkpoint = model.state_dict(), out / f"{heads}.model"
        # Linear heads date from before PyTorch's zip format.
        torch.save(state, checkpoint, _use_new_zipfile_serialization=heads == "two-layer")
        if heads == "two-layer":
            save_file(state, out / f"{heads}.safetensors")
        reference.main(
            ["predict", str(folder), f"--encoder={encoder}", f"--heads={heads}"]
            + [f"--checkpoint={checkpoint}", f"--attributes={out / 'attributes.txt'}"]
            + [f"--out={out / f'{heads}.jsonl'}"]
        )


if __name__ == "__main__":
    main()
