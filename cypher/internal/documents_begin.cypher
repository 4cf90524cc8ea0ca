// $rows: [key, name]. A document comes before all that it holds, as the record that it is being stored.
UNWIND $rows AS row
MERGE (d:Graphwsd {key: row[0]})
SET d:Document, d.corpus = $corpus, d.name = row[1], d.state = 'storing'
