// $rows: [key, properties]
UNWIND $rows AS row
MATCH (n:Graphwsd {key: row[0]}) USING INDEX SEEK n:Graphwsd(key)
SET n += row[1]
RETURN count(*) AS written
