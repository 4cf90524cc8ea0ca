MERGE (s:Graphwsd {key: 'schema'})
ON CREATE SET s:Schema, s.version = $version, s.id = randomUUID()
REMOVE s.graphwsd_closing
