// The lexicon's census when it was trained, and the senses that users have joined to it but training does not read.
MATCH (m:Graphwsd {key: $name + '/model'})
RETURN m.graphwsd_census AS census, COLLECT {
  MATCH (s:Sense&!Graphwsd {lexicon: $name}) RETURN coalesce(toStringOrNull(s.id), 'one without an id') AS id ORDER BY id
} AS strays
