// Corpora before lexicons, which is the order in which locks are taken.
MATCH (d:Graphwsd&(Corpus|Lexicon))
WITH d, split(toStringOrNull(d.key), '/')[0] AS name WHERE d.key = name + '/'
WITH name ORDER BY d:Lexicon, name
RETURN collect(name) AS names
