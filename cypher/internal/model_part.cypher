MATCH (p:Graphwsd {key: $key})
RETURN p.bytes AS bytes
