CALL () {
  MATCH (d:Lexicon) RETURN d
  UNION
  MATCH (d:Corpus) RETURN d
}
WITH d WHERE d:Graphwsd
OPTIONAL MATCH (d)-[:HAS_MODEL]->(m:Graphwsd:Model)
CALL (d) {
  MATCH (document:Document {corpus: d.name}) WHERE document:Graphwsd
  RETURN count(*) AS documents, collect(CASE WHEN document.state IS NOT NULL THEN document.name END) AS unfinished
}
RETURN d.name AS name, CASE WHEN d:Lexicon THEN 'lexicon' ELSE 'corpus' END AS kind, d.language AS language,
       coalesce(d.summary, '') AS summary, d.state AS state, d.remedy AS remedy, d.digest AS digest,
       m.revision AS revision, m.recipe AS recipe, documents, unfinished
ORDER BY name
