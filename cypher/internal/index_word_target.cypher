CREATE INDEX graphwsd_word_target IF NOT EXISTS FOR (n:Word) ON (n.target)
