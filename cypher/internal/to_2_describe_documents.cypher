// Its key was made from its full path. Of the path itself there is just the name that was typed.
UNWIND $keys AS key
MATCH (d:Graphwsd {key: key}) USING INDEX SEEK d:Graphwsd(key)
WITH d, COLLECT {
  MATCH (d)-[:HAS]->()-[:HAS]->()-[:MEANS {graphwsd: true}]->(sense)
  RETURN DISTINCT sense.lexicon AS lexicon ORDER BY lexicon
} AS lexicons
SET d.graphwsd_file = split(d.key, '/')[2], d.graphwsd_lexicons = nullIf(lexicons, []),
    d.graphwsd_path = CASE WHEN d.name <> 'standard input' AND NOT d.name STARTS WITH '/dev/' THEN d.name END
