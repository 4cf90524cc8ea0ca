"""Word senses in Neo4j."""
