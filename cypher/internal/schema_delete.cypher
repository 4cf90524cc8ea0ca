MATCH (s:Graphwsd {key: 'schema', graphwsd_closing: true})
DETACH DELETE s
RETURN count(*) > 0 AS deleted
