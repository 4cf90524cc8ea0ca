// The contexts of each of $words ({lemma, quota, least}) by cluster and by sense in $lexicon: counted, and sampled in proportion.
UNWIND $words AS word
CALL (word) {
  MATCH (c:Context {lemma: word.lemma, corpus: $corpus}) USING INDEX c:Context(lemma)
  WITH c, [(c)<-[:HAS {graphwsd: true}]-(s:Sentence)<-[:HAS {graphwsd: true}]-(d:Document) WHERE d.state IS NULL | [s, d]][0] AS place
  WHERE place IS NOT NULL
  WITH c, place[0] AS s, place[1] AS d, [(c)-[m:IN_CLUSTER {graphwsd: true}]->() | m][0] AS member,
       [(c)-[m:MEANS]->(:Sense {lexicon: $lexicon}) | m] AS tags
  // A user's own tag goes before a confirmed one, and that before the model's.
  WITH c, s, d, member, tags[0] AS guess,
       coalesce([tag IN tags WHERE tag.graphwsd IS NULL][0], [tag IN tags WHERE tag.confirmed = true][0]) AS settled
  WITH c, s, d, member, coalesce(settled, guess) AS tag, settled IS NOT NULL AS confirmed
  // A sentence's key ends in a hash, so this order is random but repeatable.
  ORDER BY right(s.key, 8), c.key
  WITH c.pos AS pos, endNode(member) AS cluster, endNode(tag) AS sense,
       collect({c: c, s: s, d: d, member: member, tag: tag, confirmed: confirmed}) AS uses
  RETURN collect({pos: pos, cluster: cluster, sense: sense, uses: uses}) AS cells, sum(size(uses)) AS total
}
UNWIND cells AS cell
WITH word, cell, cell.cluster AS cluster, cell.sense AS sense, word.quota * size(cell.uses) / total AS share,
     cell.cluster.lexicons[-1] AS compared
RETURN collect([
  word.lemma, cell.pos,
  cluster {.label, .name, .keywords, .novelty, compared: compared,
    matches: COLLECT {
      MATCH (cluster)-[m:MATCHES]->(fit:Sense)
      RETURN fit {.lexicon, label: fit.id, name: coalesce(fit.gloss, [(fit)-[:IN_SYNSET]->(synset) | synset.gloss][0])}
      ORDER BY m.score DESC, fit.id
    },
    nearest: COLLECT {
      UNWIND cluster.nearest AS id
      OPTIONAL MATCH (near:Sense {id: id, lexicon: compared}) USING INDEX near:Sense(id)
      RETURN {label: id, name: coalesce(near.gloss, [(near)-[:IN_SYNSET]->(synset) | synset.gloss][0])}
    }},
  sense {label: sense.id, name: coalesce(sense.gloss, [(sense)-[:IN_SYNSET]->(synset) | synset.gloss][0])},
  size(cell.uses),
  [use IN cell.uses[..CASE WHEN share > word.least THEN share ELSE word.least END] | [
    right(left(use.s.text, use.c.start), $width),
    substring(use.s.text, use.c.start, use.c.stop - use.c.start),
    left(substring(use.s.text, use.c.stop), $width),
    use.d.name, use.member.typicality, use.tag.probability, use.confirmed
  ]]
]) AS rows
