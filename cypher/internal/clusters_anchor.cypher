// $rows: [key, anchors]. Those that a cluster has already stay, unless it has been renamed since.
UNWIND $rows AS row
MATCH (k:Graphwsd {key: row[0]}) USING INDEX SEEK k:Graphwsd(key)
WHERE k.anchor IS NULL OR coalesce(k.name, '') <> coalesce(k.anchor_name, '')
SET k.anchor = row[1], k.anchor_name = k.name
