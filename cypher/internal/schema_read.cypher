MATCH (s:Graphwsd {key: 'schema'})
RETURN s.version AS version, s.id AS id
