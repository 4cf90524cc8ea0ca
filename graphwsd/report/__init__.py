"""One HTML page about a corpus or a lexicon. `corpus` and `lexicon` make its data, and `page.js` shows it."""
