// $migrated is recorded only while it is below $version.
MATCH (s:Graphwsd {key: 'schema'})
SET s.version = $version, s.graphwsd_migrated = nullIf($migrated, $version)
