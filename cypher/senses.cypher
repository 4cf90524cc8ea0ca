// A word's senses, in the lexicon's order.
// $word: a lemma, as the lexicon writes it
// $lexicon: the lexicon's name
MATCH (root:Graphwsd {key: $lexicon + '/'}) USING INDEX SEEK root:Graphwsd(key) WHERE root.state IS NULL
MATCH (lemma:Graphwsd:Lemma {form: $word, lexicon: root.name})-[has:HAS_SENSE]->(sense:Sense)
USING INDEX SEEK lemma:Lemma(form)
RETURN DISTINCT lemma.pos AS pos, has.rank AS rank, sense.id AS sense,
       coalesce(sense.gloss, [(sense)-[:IN_SYNSET]->(synset) | synset.gloss][0]) AS gloss
ORDER BY pos, rank
