MATCH (l:Graphwsd {key: $name + '/'})
MERGE (m:Graphwsd {key: $name + '/model'})
MERGE (l)-[:HAS_MODEL {graphwsd: true}]->(m)
SET m:Model, m += $properties, m.trained = datetime(), l.state = $state, l.remedy = $remedy
