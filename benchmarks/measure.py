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
    # Linux counts a parent's peak memory as its child's too, so this file runs as a small process in between.
    line = [sys.executable, __file__, *map(str, [*program, *arguments])]
    done = subprocess.run(line, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True)
    if done.returncode:
        sys.exit(f"failed: graphwsd {' '.join(map(str, arguments))}")
    output, seconds, kilobytes = done.stdout.rsplit("\t", 2)
    return Measured(float(seconds), int(kilobytes) / 2**20, output)


if __name__ == "__main__":
    began = time.perf_counter()
    _, status, usage = os.wait4(os.posix_spawn(sys.executable, [sys.executable, *sys.argv[1:]], os.environ), 0)
    print("", time.perf_counter() - began, usage.ru_maxrss, sep="\t")
    sys.exit(status != 0)
