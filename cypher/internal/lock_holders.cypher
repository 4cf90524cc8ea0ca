// This lists the transactions of every database on the server. A null $name stands for any.
SHOW TRANSACTIONS YIELD transactionId, metaData, status
WHERE metaData.lock = coalesce($name, metaData.lock) AND coalesce(metaData.graph, $graph) = $graph
  AND NOT status STARTS WITH 'Terminated'
RETURN transactionId
