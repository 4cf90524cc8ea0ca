CALL () {
  MATCH (d:Lexicon) RETURN d
  UNION
  MATCH (d:Corpus) RETURN d
}
// Users can give these labels to any node, ours too.
WITH d, split(toStringOrNull(d.key), '/')[0] AS name WHERE d:Graphwsd AND d.key = name + '/'
OPTIONAL MATCH (d)-[:HAS_MODEL]->(m:Graphwsd:Model)
CALL (name) {
  MATCH (document:Document {corpus: name}) WHERE document:Graphwsd
  RETURN count(*) AS documents, collect(CASE WHEN document.state IS NOT NULL THEN document.name END) AS unfinished,
         collect(DISTINCT document.graphwsd_lexicons) AS lists
}
RETURN name, CASE WHEN d:Lexicon THEN 'lexicon' ELSE 'corpus' END AS kind, d.language AS language,
       coalesce(d.summary, '') AS summary, d.state AS state, d.remedy AS remedy, d.digest AS digest,
       m.revision AS revision, m.recipe AS recipe, documents, unfinished,
       COLLECT { UNWIND lists AS list UNWIND list AS lexicon RETURN DISTINCT lexicon ORDER BY lexicon } AS lexicons
ORDER BY name
