"""Running the `graphwsd` command as a user would, and measuring it."""

import os
import subprocess
import sys
import time
from collections.abc import Sequence
from typing import Any, NamedTuple


class Measured(NamedTuple):
    seconds: float
    gigabytes: float
    """The command's peak memory, without the server's."""
    output: str

    def __str__(self) -> str:
        return f"{self.seconds:.{1 if self.seconds < 20 else 0}f} s, {self.gigabytes:.1f} GB"


def command(*arguments: Any, program: Sequence[Any] = ("-m", "graphwsd")) -> Measured:
    """The whole process, from its start to its exit."""
    began = time.perf_counter()
    process = subprocess.Popen([sys.executable, *map(str, [*program, *arguments])], stdout=subprocess.PIPE, text=True)
    assert process.stdout
    output = process.stdout.read()
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"failed: graphwsd {' '.join(map(str, arguments))}")
    return Measured(time.perf_counter() - began, usage.ru_maxrss / 2**20, output)
