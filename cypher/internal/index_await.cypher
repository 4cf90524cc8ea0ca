CALL db.awaitIndex('graphwsd_key', 600)
