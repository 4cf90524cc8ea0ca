CREATE INDEX graphwsd_sense_id IF NOT EXISTS FOR (n:Sense) ON (n.id)
