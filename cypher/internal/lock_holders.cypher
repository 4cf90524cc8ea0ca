// This lists the transactions of every database on the server.
SHOW TRANSACTIONS YIELD transactionId, metaData, status
WHERE metaData.lock = $name AND coalesce(metaData.graph, $graph) = $graph AND NOT status STARTS WITH 'Terminated'
RETURN transactionId
