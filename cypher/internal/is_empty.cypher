RETURN NOT EXISTS { MATCH (n) WHERE NOT n:Graphwsd OR n.key <> 'schema' } AS empty
