// A corpus's documents. `graphwsd drop CORPUS --document` takes a name or a key from here.
// $corpus: the corpus's name
MATCH (root:Graphwsd {key: $corpus + '/'}) USING INDEX SEEK root:Graphwsd(key) WHERE root.state IS NULL
MATCH (document:Graphwsd:Document {corpus: root.name}) USING INDEX SEEK document:Document(corpus)
WHERE document.state IS NULL
RETURN document.name AS document, COUNT { (document)-[:HAS]->(:Sentence) } AS sentences,
       coalesce(document.graphwsd_lexicons, []) AS tagged_with, document.graphwsd_loaded IS NOT NULL AS loaded,
       document.key AS key
ORDER BY document, key
