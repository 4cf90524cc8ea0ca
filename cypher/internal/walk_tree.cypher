// Each edge of the primary tree is equally likely. $starts is as in walk_weighted.
UNWIND $starts AS row
MATCH (start:Graphwsd {key: row[0]}) USING INDEX SEEK start:Graphwsd(key)
UNWIND row[1] AS dice
UNWIND tail(reduce(path = [start], throw IN dice | path + [here IN [last(path)] |
  [near IN [[(here)-[r:PRIMARY]-(next) WHERE $all_ours OR r.graphwsd | next]] | near[toInteger(throw * size(near))]][0]
])) AS sense
RETURN collect(sense.id) AS visited
