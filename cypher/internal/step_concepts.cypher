// One step of many walks among concepts: synsets, and senses that are in none. A synset also has its senses' relations.
// Each relation is equally likely, whichever way it points, except that a LINK counts $link_weight times.
// $rows: [key, throws], with a number in [0, 1) for each walk that stands there.
UNWIND $rows AS row
MATCH (here:Graphwsd {key: row[0]}) USING INDEX SEEK here:Graphwsd(key)
CALL (here) {
  UNWIND CASE WHEN here:Synset THEN [here] + [(here)<-[:IN_SYNSET {graphwsd: true}]-(sense) | sense] ELSE [here] END AS end
  MATCH (end)-[r:!IN_SYNSET&!HAS_SENSE&!MEANS&!MATCHES {graphwsd: true}]-(next) WHERE next <> end
  UNWIND range(1, CASE type(r) WHEN 'LINK' THEN $link_weight ELSE 1 END) AS share
  RETURN collect(next) AS ways
}
UNWIND row[1] AS throw
WITH coalesce(ways[toInteger(throw * size(ways))], here) AS next
RETURN collect(next.key) AS reached
