// A context's word, and the senses of the lemmas that it has been tagged as.
MATCH (c:Graphwsd {key: $context})<-[:HAS]-(s:Sentence)<-[:HAS]-(d:Document) USING INDEX SEEK c:Graphwsd(key)
RETURN substring(s.text, c.start, c.stop - c.start) AS word, d.state IS NOT NULL AS unfinished, COLLECT {
  MATCH (c)-[:MEANS {graphwsd: true}]->(tagged:Sense)
  MATCH (lemma:Graphwsd:Lemma {form: c.lemma, lexicon: tagged.lexicon})-[has:HAS_SENSE]->(sense)
  WITH sense, coalesce(sense.gloss, [(sense)-[:IN_SYNSET]->(synset) | synset.gloss][0]) AS gloss
  ORDER BY sense.lexicon, lemma.pos, has.rank
  RETURN DISTINCT sense.id + coalesce(' (' + left(gloss, 40) + ')', '')
} AS senses
