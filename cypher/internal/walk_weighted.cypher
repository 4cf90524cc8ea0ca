// Half the steps go to the primary descriptor, and the rest evenly to the children.
// $starts: [key, walks]. A walk is a list of numbers in [0, 1), one for each step.
UNWIND $starts AS row
MATCH (start:Graphwsd {key: row[0]}) USING INDEX SEEK start:Graphwsd(key)
UNWIND row[1] AS dice
UNWIND tail(reduce(path = [start], throw IN dice | path + [here IN [last(path)] |
  coalesce(
    CASE WHEN throw < 0.5 THEN [(here)-[r:PRIMARY]->(parent) WHERE $all_ours OR r.graphwsd | parent][0] END,
    [below IN [[(here)<-[r:PRIMARY]-(child) WHERE $all_ours OR r.graphwsd | child]] | below[toInteger(2 * throw % 1 * size(below))]][0],
    [(here)-[r:PRIMARY]->(parent) WHERE $all_ours OR r.graphwsd | parent][0])
])) AS sense
RETURN collect(sense.id) AS visited
