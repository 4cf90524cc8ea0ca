// How often a word has each sense, in one corpus or side by side in two.
// $word: a lemma
// $corpus: the name given to --store
// $other = null: a second corpus
// $lexicon = null: whose tags, if the corpus has those of several
MATCH (root:Graphwsd) USING INDEX SEEK root:Graphwsd(key)
WHERE root.key IN [$corpus + '/', $other + '/'] AND root.state IS NULL
MATCH (context:Context {lemma: $word, corpus: root.name})-[:MEANS]->(sense:Sense)
USING INDEX SEEK context:Context(lemma)
WHERE $lexicon IS NULL OR sense.lexicon = $lexicon
MATCH (context)<-[:HAS]-(sentence:Sentence)<-[:HAS]-(document:Document)
WHERE document.state IS NULL
WITH sense, count(DISTINCT CASE root.name WHEN $corpus THEN context END) AS count,
     count(DISTINCT CASE root.name WHEN $other THEN context END) AS other
WITH sense.lexicon AS lexicon, collect({sense: sense, count: count, other: other}) AS rows,
     sum(count) AS total, sum(other) AS other_total
UNWIND rows AS row
WITH row.sense AS sense, row, total, other_total, lexicon
RETURN sense.id AS sense, coalesce(sense.gloss, [(sense)-[:IN_SYNSET]->(synset) | synset.gloss][0]) AS gloss,
       row.count AS count, CASE WHEN total > 0 THEN round(100.0 * row.count / total, 1) END AS percent,
       CASE WHEN $other IS NOT NULL THEN row.other END AS other_count,
       CASE WHEN other_total > 0 THEN round(100.0 * row.other / other_total, 1) END AS other_percent, lexicon
ORDER BY lexicon, count DESC, other_count DESC, sense
