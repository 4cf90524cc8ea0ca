"""Files for `--labels`, from pairs of a text and a sense whose lemma is in it."""

import json


def labels_file(path, uses):
    with path.open("w") as file:
        for text, sense in uses:
            start = text.index(lemma := sense.partition(".")[0])
            record = {"id": 1, "text": text, "start": start, "stop": start + len(lemma), "lemma": lemma, "gold": sense}
            print(json.dumps(record), file=file)
    return path
