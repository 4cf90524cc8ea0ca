OPTIONAL MATCH (m:Graphwsd {key: $name + '/model'})
RETURN m.revision AS revision
