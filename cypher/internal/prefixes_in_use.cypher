UNWIND $prefixes AS prefix
CALL (prefix) {
  MATCH (n:Graphwsd) USING INDEX SEEK n:Graphwsd(key) WHERE n.key STARTS WITH prefix
  RETURN n LIMIT 1
}
RETURN collect(prefix) AS prefixes
