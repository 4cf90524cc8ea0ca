MERGE (d:Graphwsd {key: $name + '/'})
SET d:$($label), d.name = $name, d += $properties
