// One word's clusters. Writing to each first makes a user who is naming it wait for this transaction.
MATCH (k:Graphwsd) USING INDEX SEEK k:Graphwsd(key)
WHERE k.key STARTS WITH $prefix
SET k.size = k.size
RETURN k.key AS key, k.lemma AS lemma, k.label AS label, k.name AS name, k.anchor AS anchor,
       k.anchor_name AS anchor_name, [(k)<-[:IN_CLUSTER {graphwsd: true}]-(c) | c.key] AS members
