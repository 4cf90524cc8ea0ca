UNWIND $keys AS key
MATCH (s:Graphwsd {key: key}) USING INDEX SEEK s:Graphwsd(key)
RETURN collect(s.text) AS texts
