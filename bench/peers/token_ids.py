"""Write transformers' ids for sentences in which our tokenizers force no split.

    python bench/peers/token_ids.py > tests/fixtures/token-ids.json
"""

import json

from transformers import AutoTokenizer

MODELS = [
    "google-bert/bert-base-multilingual-cased",
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
]
SENTENCES = [
    "The A380's first landing at Mizunagi (IATA: MZX) wasn't until 2011.",
    "Runway 06L/24R is 3,048 m long, 45.5 m wide and 98% concrete!",
    "See https://example.org/a_b?c=1&d=2 or write to tower@example.org",
    "  Spaces,\ttabs\u00a0and   more spaces \u3000 vanish. ",
    "Zürich, São Paulo and Cafe\u0301 Łódź are ﬁne in ＦＵＬＬ width",
    "Аэропорт открыт в 1974 году, 공항 αεροδρόμιο",
    "The constructor gave its prototype a __proto__ toString",
    "It cost ½ of €20 — “about” £9 … ✈ 🛫",
    "A " + "long" * 30 + " word",
    "Kanji 国際空港 and 𠮷 and kana ターミナル or となった",
]


def main():
    ids = {}
    for name in MODELS:
        tokenizer = AutoTokenizer.from_pretrained(name)
        ids[name] = {sentence: tokenizer(sentence)["input_ids"] for sentence in SENTENCES}
    print(json.dumps(ids, ensure_ascii=False))


if __name__ == "__main__":
    main()
