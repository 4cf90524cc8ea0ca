"""How well `induce --lexicon` finds a sense that has been hidden from the lexicon.

    python benchmarks/missing_senses.py DATA

DATA holds sv/saldo.xml.gz, sv/saldom.tsv.xz, sv/text.txt.xz and sv/wsd.jsonl. One sense of each test word is removed
from SALDO, with its relations, before training. A cluster should rank high if most of its contexts have that sense.
There are two tests: the real words of wsd.jsonl, which have few contexts, and pseudowords, each of which stands for
three unambiguous nouns in the text.
"""

import random
import re
import sys
from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path

from sklearn.metrics import roc_auc_score

from graphwsd.base.instances import Instance
from graphwsd.formats import read_texts
from graphwsd.formats.labels import read_labels
from graphwsd.induction.clusters import Cluster
from graphwsd.induction.corpus import read_contexts
from graphwsd.induction.matching import Matcher
from graphwsd.induction.methods import induce
from graphwsd.lexicons.lexicon import Lemma, Lexicon
from graphwsd.lexicons.saldo import read_saldo
from graphwsd.text.analyser import Analyser
from graphwsd.wsd.ppr import PprOptions, train_ppr

PSEUDOWORDS = 100
SIZES = (30, 20, 10)
SWEDISH = Analyser("sv")

Test = dict[tuple[str, str | None], dict[Instance, str]]
"""For each lemma and part of speech, its instances and their senses."""


def real_words(path: Path) -> Test:
    """Those with two or more senses that occur twice or more."""
    gold = {item.id: item.labels[0] for item in read_labels(path)}
    words: Test = defaultdict(dict)
    for instance in read_contexts([path], SWEDISH).contexts:
        words[instance.lemma, instance.pos][instance] = gold[instance.id]
    return {word: senses for word, senses in words.items() if len(attested(senses)) > 1}


def attested(senses: dict[Instance, str]) -> list[str]:
    return sorted(sense for sense, count in Counter(senses.values()).items() if count > 1)


def pseudowords(saldo: Lexicon, text: Path, draw: random.Random) -> Test:
    readings = Counter(form for lemma in saldo.lemmas for form in {lemma.form, *lemma.inflections})
    nouns = [lemma for lemma in saldo.lemmas if lemma.pos == "nn" and len(lemma.senses) == 1 and len(lemma.form) > 3]
    sense_of = {form: n.senses[0] for n in nouns for form in (n.form, *n.inflections) if readings[form] == 1}
    uses = defaultdict(list)
    for line in read_texts([text]):
        for match in re.finditer(r"\w+", line):
            if sense := sense_of.get(match[0]):
                uses[sense].append((line, *match.span()))
    common = draw.sample(sorted(sense for sense in uses if len(uses[sense]) >= max(SIZES)), PSEUDOWORDS * len(SIZES))
    words: Test = defaultdict(dict)
    for place, sense in enumerate(common):
        word = f"pseudo{place // len(SIZES)}"
        for number, (line, start, stop) in enumerate(draw.sample(uses[sense], SIZES[place % len(SIZES)])):
            before, after = line[:start][-200:], line[stop:][:200]
            instance = Instance(f"{place}.{number}", before + word + after, len(before), len(before + word), word, "nn")
            words[word, "nn"][instance] = sense
    return words


def without(lexicon: Lexicon, hidden: set[str]) -> Lexicon:
    lemmas = [
        lemma._replace(senses=kept, ranks=tuple(sorted(lemma.ranks)[: len(kept)]))
        for lemma in lexicon.lemmas
        if (kept := tuple(sense for sense in lemma.senses if sense not in hidden))
    ]
    relations = [link for link in lexicon.sense_relations if link.source not in hidden and link.target not in hidden]
    return Lexicon(lexicon.language, [sense for sense in lexicon.senses if sense.id not in hidden], lemmas, relations)


def report(title: str, test: Test, words: list[list[Cluster]], hidden: dict[tuple[str, str | None], str]) -> None:
    clusters = [cluster for found in words for cluster in found]
    new = [
        Counter(test[c.lemma, c.pos][member] for member in c.members).most_common(1)[0][0] == hidden[c.lemma, c.pos]
        for c in clusters
    ]
    listed = [is_new for is_new, cluster in zip(new, clusters, strict=True) if cluster.is_missing]
    print(
        f"{title}: {len(words)} words, {len(new)} clusters, {sum(new)} of a hidden sense; "
        f"AUC {roc_auc_score(new, [cluster.novelty for cluster in clusters]):.2f}; "
        f"{len(listed)} listed as missing, {sum(listed)} of them rightly"
    )


def main(folder: Path) -> None:
    draw = random.Random(1)
    saldo = read_saldo(folder / "saldo.xml.gz", morphology=folder / "saldom.tsv.xz")
    real, pseudo = real_words(folder / "wsd.jsonl"), pseudowords(saldo, folder / "text.txt.xz", draw)
    hidden = {word: draw.choice(attested(senses)) for word, senses in (real | pseudo).items()}
    added = [Lemma(word, "nn", "", tuple(attested(senses)), (1, 2, 3)) for (word, _), senses in pseudo.items()]
    lexicon = without(replace(saldo, lemmas=saldo.lemmas + added), set(hidden.values()))
    matcher = Matcher("saldo", lexicon, train_ppr(lexicon, PprOptions()))
    for title, test in (("real words", real), ("pseudowords", pseudo)):
        induced, true = defaultdict(list), []
        for cluster in induce([instance for senses in test.values() for instance in senses], SWEDISH):
            induced[cluster.lemma, cluster.pos].append(cluster)
        for word, senses in test.items():
            groups = [[instance for instance in senses if senses[instance] == sense] for sense in attested(senses)]
            true.append([Cluster(*word, "", members, [], []) for members in groups])
        report(f"{title}, induced clusters", test, list(matcher.match(list(induced.values()))), hidden)
        report(f"{title}, gold clusters", test, list(matcher.match(true)), hidden)


if __name__ == "__main__":
    main(Path(sys.argv[1]) / "sv")
