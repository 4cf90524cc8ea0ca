// The answers that the tagger was least sure of and that nobody has confirmed.
// $corpus: the name given to --store
// $word = null: a lemma, to review one word
// $lexicon = null: whose tags, if the corpus has those of several
// $below = 1.0: only answers with a lower probability
// $limit = 20: how many lines
// $width = 40: characters on each side
MATCH (root:Graphwsd {key: $corpus + '/'}) USING INDEX SEEK root:Graphwsd(key) WHERE root.state IS NULL
CALL (root) {
  WITH * WHERE $word IS NOT NULL
  MATCH (context:Context {lemma: $word, corpus: root.name}) USING INDEX SEEK context:Context(lemma)
  RETURN context
  UNION ALL
  WITH * WHERE $word IS NULL
  MATCH (context:Graphwsd) USING INDEX SEEK context:Graphwsd(key)
  WHERE context.key STARTS WITH root.key + 'stored/'
  RETURN context
}
MATCH (context)-[means:MEANS {graphwsd: true}]->(sense:Sense)
WHERE means.probability < $below AND means.confirmed IS NULL AND sense.lexicon = coalesce($lexicon, sense.lexicon)
MATCH (context)<-[:HAS]-(sentence:Sentence)<-[:HAS]-(document:Document)
WHERE document.state IS NULL
WITH * ORDER BY means.probability, context.key, sense.lexicon LIMIT $limit
RETURN right(left(sentence.text, context.start), $width) AS left,
       substring(sentence.text, context.start, context.stop - context.start) AS word,
       left(substring(sentence.text, context.stop), $width) AS right,
       sense.id AS sense, means.probability AS probability, context.key AS context, sense.lexicon AS lexicon
