// Confirm or correct one tag, for good. It needs --write.
// $context: from the column of that name in a concordance
// $sense: the right sense's id, which must be one that the word can have
// $lexicon = null: whose tag it is; by default, each lexicon's that has the sense
MATCH (context:Graphwsd {key: $context})-[old:MEANS {graphwsd: true}]->(tagged:Sense)
USING INDEX SEEK context:Graphwsd(key)
WHERE tagged.lexicon = coalesce($lexicon, tagged.lexicon)
MATCH (context)<-[:HAS]-(sentence:Sentence)<-[:HAS]-(document:Document) WHERE document.state IS NULL
MATCH (sense:Graphwsd {key: tagged.lexicon + '/sense/' + $sense}) USING INDEX SEEK sense:Graphwsd(key)
WITH *, toLower(substring(sentence.text, context.start, context.stop - context.start)) AS written
// The tagger may have mistaken the lemma too: for another with that form, for a phrase, or for a word of a phrase.
CALL (context, sentence, sense, tagged, written) {
  MATCH (lemma:Lemma)-[:HAS_SENSE]->(sense)
  WITH lemma, split(toLower(lemma.form), ' ') AS parts, rtrim(toLower(lemma.form), 'aey') AS stem,
       split(written + ' ' + toLower(context.lemma), ' ') AS words
  WHERE EXISTS { (lemma)-[:HAS_SENSE]->(tagged) }
     OR any(form IN lemma.inflections WHERE toLower(form) = written)
     OR any(part IN parts WHERE part IN words)
        AND all(part IN parts WHERE part IN words OR toLower(sentence.text) CONTAINS part)
     // Regular forms need not be listed.
     OR lemma.inflections IS NULL AND size(stem) > 2 AND written STARTS WITH stem AND 0 < size(written) - size(stem) < 5
  RETURN lemma ORDER BY lemma.form <> context.lemma, lemma.pos <> context.pos, lemma.key LIMIT 1
}
// A relationship cannot be moved, so the new one takes over all that the old one held.
CREATE (context)-[means:MEANS]->(sense)
SET means = properties(old), means.probability = 1.0, means.confirmed = true
DELETE old
WITH *, context.graphwsd_loaded IS NOT NULL OR COUNT { (context)-[:MEANS]->() } > 1 AS shared
FOREACH (_ IN CASE WHEN sense <> tagged AND NOT shared THEN [1] END |
  SET context.lemma = lemma.form, context.pos = lemma.pos)
RETURN context.lemma AS word, tagged.id AS was, sense.id AS sense
