MATCH (s:Graphwsd {key: 'schema'})
RETURN s.version AS version, coalesce(s.graphwsd_migrated, s.version) AS migrated, s.id AS id,
       s.graphwsd_closing IS NOT NULL AS closing
