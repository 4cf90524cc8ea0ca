CREATE VECTOR INDEX graphwsd_sense_vector IF NOT EXISTS FOR (s:Sense) ON s.vector
OPTIONS {indexConfig: {`vector.dimensions`: $dimensions, `vector.similarity_function`: 'cosine'}}
