MATCH (schema:Graphwsd {key: 'schema'})
MATCH (s:Graphwsd) USING INDEX SEEK s:Graphwsd(key)
WHERE s.key STARTS WITH $prefix AND s.vector IS NOT NULL
RETURN size(s.vector) AS dimensions, schema.indexed_dimensions AS indexed LIMIT 1
