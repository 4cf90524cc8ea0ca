// What a corpus has of a word, and which words were loaded into it.
CALL () {
  MATCH (c:Context {lemma: $word, corpus: $corpus}) USING INDEX c:Context(lemma)
  RETURN count(*) AS contexts, count(c.graphwsd_loaded) AS loaded, count(c.cluster) AS clustered,
         count(CASE WHEN EXISTS { (c)-[:MEANS]->() } THEN 1 END) AS tagged
}
RETURN contexts, loaded, clustered, tagged, COLLECT {
  MATCH (w:Graphwsd) USING INDEX SEEK w:Graphwsd(key) WHERE w.key STARTS WITH $corpus + '/word/'
  RETURN DISTINCT w.target AS target LIMIT 10
} AS targets
