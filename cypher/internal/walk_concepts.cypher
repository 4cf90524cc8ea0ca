// Walks among concepts: synsets, and senses that are in none. A synset also has its senses' relations.
// Each relation is equally likely, whichever way it points, except that a LINK counts $link_weight times.
// $starts: [key, walks]. A walk is a list of numbers in [0, 1), one for each step.
UNWIND $starts AS row
MATCH (start:Graphwsd {key: row[0]}) USING INDEX SEEK start:Graphwsd(key)
UNWIND row[1] AS dice
UNWIND tail(reduce(path = [start], throw IN dice | path + [here IN [last(path)] |
  [ways IN [reduce(found = [], end IN [here] + [(here)<-[:IN_SYNSET {graphwsd: true}]-(sense) | sense] |
      found + [(end)-[r:!IN_SYNSET&!HAS_SENSE&!MEANS&!MATCHES {graphwsd: true}]-(next) WHERE next <> end | [type(r), next]])] |
    [links IN [[way IN ways WHERE way[0] = 'LINK']] |
      [pick IN [toInteger(throw * (size(ways) + ($link_weight - 1) * size(links)))] |
        [next IN [CASE WHEN pick < size(ways) THEN ways[pick][1]
                       WHEN size(links) > 0 THEN links[(pick - size(ways)) % size(links)][1] ELSE here END] |
          coalesce([(next)-[:IN_SYNSET {graphwsd: true}]->(synset) | synset][0], next)
][0]][0]][0]][0]])) AS concept
RETURN collect(concept.key) AS visited
