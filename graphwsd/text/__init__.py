"""Running text: words, lemmas, stop words, and where a word occurs."""
