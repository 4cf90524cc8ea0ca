// $lexicon: null for any
MATCH (s:Graphwsd:Sense {id: $id}) USING INDEX s:Sense(id)
WHERE s.lexicon = coalesce($lexicon, s.lexicon)
RETURN collect(s.lexicon) AS lexicons
