// The contexts of each of $words ({lemma, quota, least}) by cluster and sense: counted, and sampled in proportion.
UNWIND $words AS word
CALL (word) {
  MATCH (c:Context {lemma: word.lemma, corpus: $corpus}) USING INDEX c:Context(lemma)
  MATCH (c)<-[:HAS {graphwsd: true}]-(s:Sentence)<-[:HAS {graphwsd: true}]-(d:Document) WHERE d.state IS NULL
  WITH c, s, d, [(c)-[m:IN_CLUSTER {graphwsd: true}]->() | m][0] AS member, [(c)-[m:MEANS]->(:Sense) | m] AS tags
  // A user's own tag goes before ours.
  WITH c, s, d, member, coalesce([tag IN tags WHERE tag.graphwsd IS NULL][0], tags[0]) AS tag
  // A sentence's key ends in a hash, so this order is random but repeatable.
  ORDER BY right(s.key, 8), c.key
  WITH c.pos AS pos, endNode(member) AS cluster, endNode(tag) AS sense,
       collect({c: c, s: s, d: d, member: member, tag: tag}) AS uses
  RETURN collect({pos: pos, cluster: cluster, sense: sense, uses: uses}) AS cells, sum(size(uses)) AS total
}
UNWIND cells AS cell
WITH word, cell, cell.cluster AS cluster, cell.sense AS sense, word.quota * size(cell.uses) / total AS share
RETURN collect([
  word.lemma, cell.pos,
  cluster {.label, .name, .keywords, .novelty, .nearest,
           matches: COLLECT { MATCH (cluster)-[m:MATCHES]->(fit:Sense) RETURN fit.id ORDER BY m.score DESC, fit.id }},
  sense {label: sense.id, name: coalesce(sense.gloss, [(sense)-[:IN_SYNSET]->(synset) | synset.gloss][0])},
  size(cell.uses),
  [use IN cell.uses[..CASE WHEN share > word.least THEN share ELSE word.least END] | [
    right(left(use.s.text, use.c.start), $width),
    substring(use.s.text, use.c.start, use.c.stop - use.c.start),
    left(substring(use.s.text, use.c.stop), $width),
    use.d.name, use.member.typicality, use.tag.probability,
    use.tag IS NOT NULL AND (use.tag.graphwsd IS NULL OR coalesce(use.tag.confirmed = true, false))
  ]]
]) AS rows
