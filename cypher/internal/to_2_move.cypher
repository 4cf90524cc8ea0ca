// $rows: [old key, the new key and further properties]
UNWIND $rows AS row
MATCH (n:Graphwsd {key: row[0]}) USING INDEX SEEK n:Graphwsd(key)
SET n += row[1]
