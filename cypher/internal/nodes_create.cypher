// $rows: [key, properties]
UNWIND $rows AS row
CREATE (n:Graphwsd:$($type) {key: row[0]})
SET n += row[1]
RETURN count(*) AS written
