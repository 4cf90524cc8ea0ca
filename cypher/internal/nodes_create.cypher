// $rows: each node's properties, its key among them
UNWIND $rows AS row
CREATE (n:Graphwsd:$($type))
SET n = row
RETURN count(*) AS written
