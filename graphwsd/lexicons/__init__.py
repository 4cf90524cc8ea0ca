"""The `Lexicon` value, and a reader for each kind of lexicon file."""
