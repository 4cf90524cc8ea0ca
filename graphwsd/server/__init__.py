"""The private local Neo4j server, and downloads."""
