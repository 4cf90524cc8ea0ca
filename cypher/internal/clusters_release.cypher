// Contexts that are no longer clustered leave their old cluster, unless a user has added to the relationship.
UNWIND $keys AS key
MATCH (c:Graphwsd {key: key})-[r:IN_CLUSTER {graphwsd: true}]->() USING INDEX SEEK c:Graphwsd(key)
WHERE all(p IN keys(r) WHERE p IN ['graphwsd', 'typicality'])
DELETE r
REMOVE c.cluster
