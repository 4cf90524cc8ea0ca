// The procedure stores 32-bit floats; SET would store 64.
UNWIND range(0, size($keys) - 1) AS i
MATCH (s:Graphwsd {key: $keys[i]}) USING INDEX SEEK s:Graphwsd(key)
CALL db.create.setNodeVectorProperty(s, 'vector', $vectors[i])
