// Each relation among senses and synsets is equally likely. $starts is as in walk_weighted.
UNWIND $starts AS row
MATCH (start:Graphwsd {key: row[0]}) USING INDEX SEEK start:Graphwsd(key)
UNWIND row[1] AS dice
UNWIND tail(reduce(path = [start], throw IN dice | path + [here IN [last(path)] |
  [near IN [[(here)-[{graphwsd: true}]-(next:Sense|Synset) | next]] |
    coalesce(near[toInteger(throw * size(near))], here)][0]
])) AS node
RETURN collect(CASE WHEN node:Sense THEN node.id ELSE '' END) AS visited
