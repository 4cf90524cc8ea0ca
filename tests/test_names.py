import re
from collections import defaultdict
from pathlib import Path

import graphwsd


def test_no_two_public_classes_share_a_name():
    package, homes = Path(graphwsd.__file__).parent, defaultdict(list)
    for file in package.rglob("*.py"):
        for name in re.findall(r"^class ([A-Z]\w*)", file.read_text("utf-8"), re.MULTILINE):
            homes[name].append(str(file.relative_to(package)))
    assert "Client" in homes
    assert {name: files for name, files in homes.items() if len(files) > 1} == {}
