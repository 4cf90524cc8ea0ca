"""The demo's data: a toy Swedish lexicon and some Chinese sentences, all written for it."""

from pathlib import Path

LEXICON = Path(__file__).with_name("lexicon.txt")
MORPHOLOGY = Path(__file__).with_name("morphology.tsv")
SWEDISH = ["Bandet spelade rock hela natten.", "Hon knäppte rocken och knöt ett band av siden om hatten."]
CHINESE = Path(__file__).with_name("chinese.txt")
CHINESE_WORDS = ["苹果", "病毒"]
