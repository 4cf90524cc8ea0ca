// The senses whose vectors are nearest to a sense's, by cosine.
// $sense: a sense's id
// $lexicon: the lexicon's name
// $limit = 10: how many
MATCH (root:Graphwsd {key: $lexicon + '/'}) USING INDEX SEEK root:Graphwsd(key) WHERE root.state IS NULL
MATCH (start:Graphwsd {key: $lexicon + '/sense/' + $sense}) USING INDEX SEEK start:Graphwsd(key)
MATCH (schema:Graphwsd {key: 'schema'}) USING INDEX SEEK schema:Graphwsd(key)
WITH root, start, start.vector AS wanted,
     coalesce(schema.indexed_dimensions = size(start.vector), false) AS indexed
CALL (root, wanted, indexed) {
  WITH * WHERE indexed
  // Lexicons share the index, so ask it for more than is wanted.
  CALL db.index.vector.queryNodes('graphwsd_sense_vector', 200 + 10 * $limit, wanted) YIELD node
  WHERE node.lexicon = root.name AND node:Graphwsd
  RETURN node
  UNION ALL
  WITH * WHERE NOT indexed AND wanted IS NOT NULL
  MATCH (node:Graphwsd) USING INDEX SEEK node:Graphwsd(key)
  WHERE node.key STARTS WITH root.key + 'sense/'
  RETURN node
}
WITH wanted, node WHERE node <> start
WITH node, 2 * vector.similarity.cosine(wanted, node.vector) - 1 AS cosine
ORDER BY coalesce(cosine, -2) DESC, node.id LIMIT $limit
RETURN node.id AS sense, cosine, coalesce(node.gloss, [(node)-[:IN_SYNSET]->(synset) | synset.gloss][0]) AS gloss
