"""Rewrite the list of jars that the local server runs on. For maintainers; needs Maven.

python scripts/lock_neo4j.py 5.26.30 > graphwsd/server/neo4j.lock
"""

import hashlib
import subprocess
import sys
import tempfile
from pathlib import Path

POM = """<project><modelVersion>4.0.0</modelVersion>
<groupId>graphwsd</groupId><artifactId>lock</artifactId><version>0</version>
<dependencies><dependency>
<groupId>org.neo4j</groupId><artifactId>neo4j</artifactId><version>{version}</version>
</dependency><dependency>
<groupId>org.codehaus.janino</groupId><artifactId>janino</artifactId><version>3.1.12</version>
</dependency></dependencies></project>"""


def main(version: str) -> None:
    """Print each runtime dependency's SHA-256 sum, size and path in a Maven repository. Janino runs Launcher.java."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "pom.xml").write_text(POM.format(version=version))
        options = ["-DincludeScope=runtime", "-Dmdep.useRepositoryLayout", "-DoutputDirectory=jars"]
        goal = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies"
        subprocess.run(["mvn", "--quiet", "--batch-mode", goal, *options], cwd=folder, check=True, stdout=sys.stderr)
        jars = Path(folder, "jars")
        for jar in sorted(jars.rglob("*.jar")):
            print(hashlib.sha256(jar.read_bytes()).hexdigest(), jar.stat().st_size, jar.relative_to(jars).as_posix())


if __name__ == "__main__":
    main(sys.argv[1])
