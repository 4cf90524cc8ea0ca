CREATE INDEX graphwsd_document_corpus IF NOT EXISTS FOR (n:Document) ON (n.corpus)
