MATCH (m:Graphwsd {key: $name + '/model'})
REMOVE m.revision, m.method, m.trained, m.recipe, m.scoring, m.arrays, m.layout, m.graphwsd_census
