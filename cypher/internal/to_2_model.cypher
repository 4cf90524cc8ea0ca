MATCH (m:Graphwsd {key: $name + '/model'}) WHERE m.arrays IS NOT NULL AND m.graphwsd_census IS NULL
RETURN m.arrays AS arrays,
       COUNT { MATCH (s:Graphwsd) USING INDEX SEEK s:Graphwsd(key) WHERE s.key STARTS WITH $name + '/sense/' } AS senses
