// The lexicons whose senses the contexts of $lemmas are tagged with, the one with most tags first.
UNWIND $lemmas AS lemma
MATCH (c:Context {lemma: lemma, corpus: $corpus}) USING INDEX c:Context(lemma)
MATCH (c)-[:MEANS]->(sense:Sense)
WHERE sense.lexicon IS NOT NULL AND EXISTS { (c)<-[:HAS]-(:Sentence)<-[:HAS]-(d:Document) WHERE d.state IS NULL }
RETURN sense.lexicon AS lexicon, count(*) AS tags
ORDER BY tags DESC, lexicon
