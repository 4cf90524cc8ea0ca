CREATE INDEX graphwsd_context_lemma IF NOT EXISTS FOR (n:Context) ON (n.lemma)
