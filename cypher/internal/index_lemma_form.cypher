CREATE INDEX graphwsd_lemma_form IF NOT EXISTS FOR (n:Lemma) ON (n.form)
