// $rows: each node's properties, its key among them
UNWIND $rows AS row
MERGE (n:Graphwsd {key: row.key})
SET n:$($type), n += row
