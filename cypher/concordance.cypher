// The uses of one sense, surest first.
// $sense: a sense's id
// $corpus: the name given to --store
// $lexicon = null: whose tags, if the corpus has those of several
// $limit = 20: how many lines
// $width = 40: characters on each side
MATCH (root:Graphwsd {key: $corpus + '/'}) USING INDEX SEEK root:Graphwsd(key) WHERE root.state IS NULL
MATCH (sense:Sense {id: $sense})<-[means:MEANS]-(context:Context {corpus: root.name})
USING INDEX SEEK sense:Sense(id)
WHERE $lexicon IS NULL OR sense.lexicon = $lexicon
MATCH (context)<-[:HAS]-(sentence:Sentence)<-[:HAS]-(document:Document)
WHERE document.state IS NULL
WITH * ORDER BY means.probability DESC, context.key, sense.lexicon LIMIT $limit
RETURN right(left(sentence.text, context.start), $width) AS left,
       substring(sentence.text, context.start, context.stop - context.start) AS word,
       left(substring(sentence.text, context.stop), $width) AS right,
       means.probability AS probability, document.name AS document, context.key AS context, sense.lexicon AS lexicon
