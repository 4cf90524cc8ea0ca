// A query cannot ask whether an index exists, so nearest_senses reads it here.
MATCH (schema:Graphwsd {key: 'schema'})
SET schema.indexed_dimensions = $dimensions
