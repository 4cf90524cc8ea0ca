SHOW TRANSACTIONS YIELD transactionId, metaData, status
WHERE metaData.lock = $name AND NOT status STARTS WITH 'Terminated'
RETURN transactionId
