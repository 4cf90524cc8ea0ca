MATCH (d:Document {corpus: $corpus}) WHERE d:Graphwsd AND d.state IS NOT NULL
RETURN collect(d.key) AS keys
