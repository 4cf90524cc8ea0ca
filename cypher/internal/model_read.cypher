MATCH (m:Graphwsd {key: $name + '/model', revision: $revision})
RETURN m.recipe AS recipe, m.scoring AS scoring, m.arrays AS arrays, m.layout AS layout
