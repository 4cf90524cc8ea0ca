// Marks the schema node if it is the last of ours. The record of a vector index goes before the index does.
MATCH (s:Graphwsd {key: 'schema'}) WHERE NOT EXISTS { MATCH (n:Graphwsd) WHERE n <> s }
SET s.graphwsd_closing = true, s.indexed_dimensions = null
RETURN count(*) > 0 AS closing
