// For lemmas, senses and synsets: how many there are, and how many of our relationships go out of them.
UNWIND ['lemma', 'sense', 'synset'] AS kind
CALL (kind) {
  MATCH (n:Graphwsd) USING INDEX SEEK n:Graphwsd(key) WHERE n.key STARTS WITH $name + '/' + kind + '/'
  RETURN count(*) AS nodes, sum(COUNT { (n)-[{graphwsd: true}]->() }) AS links
}
UNWIND [nodes, links] AS number
RETURN collect(number) AS census
