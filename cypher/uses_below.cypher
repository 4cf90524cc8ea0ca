// Every use of a concept or of anything below it, whatever the word.
// $sense: the concept, as a sense's id
// $corpus: the name given to --store
// $lexicon = null: whose tags, if the corpus has those of several
// $limit = 1000: how many lines
// $width = 40: characters on each side
MATCH (root:Graphwsd {key: $corpus + '/'}) USING INDEX SEEK root:Graphwsd(key) WHERE root.state IS NULL
MATCH (concept:Graphwsd:Sense {id: $sense}) USING INDEX SEEK concept:Sense(id)
WHERE concept.lexicon = coalesce($lexicon, concept.lexicon)
MATCH (lexicon:Graphwsd {key: concept.lexicon + '/'}) USING INDEX SEEK lexicon:Graphwsd(key)
WHERE lexicon.state IS NULL
CALL (concept) {
  MATCH (concept)<-[:PRIMARY*0..]-(sense:Sense) RETURN sense
  UNION
  MATCH (concept)-[:IN_SYNSET]->()<-[:HYPERNYM|INSTANCE_HYPERNYM*0..]-()<-[:IN_SYNSET]-(sense:Sense) RETURN sense
}
MATCH (sense)<-[means:MEANS]-(context:Context {corpus: root.name})
MATCH (context)<-[:HAS]-(sentence:Sentence)<-[:HAS]-(document:Document)
WHERE document.state IS NULL
WITH * ORDER BY sense.id, means.probability DESC, context.key, sense.lexicon LIMIT $limit
RETURN sense.id AS sense, right(left(sentence.text, context.start), $width) AS left,
       substring(sentence.text, context.start, context.stop - context.start) AS word,
       left(substring(sentence.text, context.stop), $width) AS right,
       means.probability AS probability, context.key AS context, sense.lexicon AS lexicon
