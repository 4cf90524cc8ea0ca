"""Neo4j as the record: values in, values out. Every query is a file in `cypher/`."""
