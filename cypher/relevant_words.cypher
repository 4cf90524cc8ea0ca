// The most relevant words in a target's graph: over all its contexts, or to one word of them.
// $word: a target word
// $form = null: a word of its contexts
// $corpus: the corpus's name
// $limit = 10: how many words
MATCH (root:Graphwsd {key: $corpus + '/'}) USING INDEX SEEK root:Graphwsd(key) WHERE root.state IS NULL
MATCH (source:Word {target: $word, corpus: root.name}) USING INDEX SEEK source:Word(target)
WHERE $form IS NULL OR source.form = $form
MATCH (source)-[edge:RELEVANT]->(other:Word) WHERE other <> source
RETURN other.form AS form, sum(edge.weight) AS relevance
ORDER BY relevance DESC, form LIMIT $limit
