MATCH (d:Document {corpus: $corpus})
WHERE d:Graphwsd AND d.key STARTS WITH $corpus + '/stored/' AND d.graphwsd_loaded IS NULL AND d.graphwsd_file IS NULL
RETURN collect(d.key) AS keys
