// Random walks from a sense, along the lexicon's relations in either direction.
// $sense: a sense's id
// $lexicon: the lexicon's name
// $walks = 5: how many
// $stop_probability = 0.25: the chance of stopping after each step
MATCH (root:Graphwsd {key: $lexicon + '/'}) USING INDEX SEEK root:Graphwsd(key) WHERE root.state IS NULL
MATCH (start:Graphwsd {key: $lexicon + '/sense/' + $sense}) USING INDEX SEEK start:Graphwsd(key)
UNWIND range(1, $walks) AS number
WITH start, 1 + toInteger(log(1 - rand()) / log(1 - $stop_probability)) AS steps
WITH reduce(path = [start], step IN range(1, steps) | path + [here IN [last(path)] |
  [near IN [[(here)-[{graphwsd: true}]-(next:Sense|Synset) | next]] |
    coalesce(near[toInteger(rand() * size(near))], here)][0]
]) AS path
RETURN [node IN path | node.id] AS walk
