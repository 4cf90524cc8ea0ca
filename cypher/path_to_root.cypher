// The way up from a sense, by primary descriptors or by hypernyms.
// $sense: a sense's id
// $lexicon: the lexicon's name
MATCH (root:Graphwsd {key: $lexicon + '/'}) USING INDEX SEEK root:Graphwsd(key) WHERE root.state IS NULL
MATCH (start:Graphwsd {key: $lexicon + '/sense/' + $sense}) USING INDEX SEEK start:Graphwsd(key)
MATCH path = (start)-[:PRIMARY|IN_SYNSET|HYPERNYM|INSTANCE_HYPERNYM*0..]->(top)
WITH path ORDER BY EXISTS { (top)-[:PRIMARY|IN_SYNSET|HYPERNYM|INSTANCE_HYPERNYM]->() }, length(path), top.key LIMIT 1
UNWIND range(0, length(path)) AS step
WITH step, nodes(path)[step] AS node
RETURN step, node.id AS id, node.gloss AS gloss
