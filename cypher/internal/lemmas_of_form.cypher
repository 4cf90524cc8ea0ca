// The lemmas in $lexicons that $word is a form of, in any letter case.
UNWIND $lexicons AS lexicon
MATCH (lemma:Graphwsd) USING INDEX SEEK lemma:Graphwsd(key)
WHERE lemma.key STARTS WITH lexicon + '/lemma/'
  AND (toLower(lemma.form) = toLower($word) OR $word IN lemma.inflections OR toLower($word) IN lemma.inflections)
WITH DISTINCT lemma.form AS form ORDER BY form
RETURN collect(form) AS lemmas
