MATCH (d:Document {corpus: $corpus}) WHERE d:Graphwsd AND d.key STARTS WITH $prefix
WITH d ORDER BY d.graphwsd_path, d.key
RETURN collect([
  d.key, d.name, d.graphwsd_file, d.graphwsd_path, d.graphwsd_digest, d.graphwsd_length,
  d.graphwsd_loaded IS NOT NULL, d.state
]) AS rows
