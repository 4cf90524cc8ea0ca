// Confirm or correct one tag, for good. It needs --write.
// $context: from the column of that name in a concordance
// $sense: the right sense's id
MATCH (context:Graphwsd {key: $context})-[old:MEANS {graphwsd: true}]->(tagged:Sense)
USING INDEX SEEK context:Graphwsd(key)
WHERE EXISTS { (context)<-[:HAS]-()<-[:HAS]-(document:Document) WHERE document.state IS NULL }
MATCH (sense:Graphwsd {key: tagged.lexicon + '/sense/' + $sense}) USING INDEX SEEK sense:Graphwsd(key)
// A relationship cannot be moved, so the new one takes over all that the old one held.
CREATE (context)-[means:MEANS]->(sense)
SET means = properties(old), means.probability = 1.0, means.confirmed = true
DELETE old
RETURN context.lemma AS word, tagged.id AS was, sense.id AS sense
