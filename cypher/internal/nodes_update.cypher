// $rows: each node's properties, its key among them
UNWIND $rows AS row
MATCH (n:Graphwsd {key: row.key}) USING INDEX SEEK n:Graphwsd(key)
SET n += row
RETURN count(*) AS written
