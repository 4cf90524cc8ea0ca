"""Every verb at a usual size and at ten times that, as a command and in the client, with peak memory.

The inputs are generated. Everything runs on a private server in a temporary home, and a Markdown table is printed.
"""

import argparse
import gc
import os
import sys
import tempfile
import time
from collections.abc import Iterator
from typing import Any, NamedTuple

from measure import command

from graphwsd import Client

WARM_UP = 0.05  # a first pass at this scale compiles the kernels, and the server's code


class Timing(NamedTuple):
    command: float
    client: float
    gigabytes: float


def timings(client: Client, scale: float, arguments: argparse.Namespace) -> Iterator[tuple[Any, Timing]]:
    from verbs import Calls

    for call in Calls(client, client.settings.home, scale, arguments.encoder):
        gc.freeze()  # or the client would pay for looking through the generated lexicons
        if not call.repeatable:
            done = command(*call.command_line(), program=[__file__, "clocked", call.verb])
            timing = Timing(done.seconds, float(done.output.split()[0]), done.gigabytes)
        elif arguments.only in call.label:
            done, began = command(*call.command_line()), time.perf_counter()
            getattr(client, call.verb)(*call.arguments, **call.options)
            timing = Timing(done.seconds, time.perf_counter() - began, done.gigabytes)
        else:
            continue
        print(f"scale {scale}, {call.label}: {' | '.join(map(rounded, timing))}", file=sys.stderr)
        yield call, timing


def run_clocked(verb: str, command_line: list[str]) -> None:
    """Run the command, and print how long its one call to the client takes."""
    from graphwsd.cli import main

    method = getattr(Client, verb)

    def clocked(*arguments: Any, **options: Any) -> Any:
        began = time.perf_counter()
        result = method(*arguments, **options)
        print(time.perf_counter() - began, flush=True)
        return result

    setattr(Client, verb, clocked)
    main(command_line)


def rounded(value: float) -> str:
    return f"{value:.{2 if value < 0.995 else 1 if value < 99.95 else 0}f}"


def main() -> None:
    from verbs import USUAL

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scale", type=float, default=1, help="Multiplies the usual sizes.")
    parser.add_argument("--only", default="", help="Leave out the quick verbs that lack this text.")
    parser.add_argument("--encoder", metavar="MODEL", help="Also induce with this masked language model.")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"GRAPHWSD_HOME": home, "NEO4J_URI": ""}
        with Client() as client:
            try:
                scales = (WARM_UP * arguments.scale, arguments.scale, 10 * arguments.scale)
                _, usual, large = (list(timings(client, scale, arguments)) for scale in scales)
            finally:
                client.stop_server()
    print("| Verb | Usual size | Command, s | Client, s | GB | Ten times: command | Client | GB | Growth |")
    print("|---|---|" + "--:|" * 7)
    for (call, first), (_, second) in zip(usual, large, strict=True):
        size = f"{int(USUAL[call.unit] * arguments.scale):,} {call.unit.split()[-1]}"
        growth = max(second.command / first.command, second.client / first.client)
        print(f"| {call.label} | {size} | {' | '.join(map(rounded, (*first, *second)))} | {growth:.1f}x |")


if __name__ == "__main__":
    run_clocked(sys.argv[2], sys.argv[3:]) if sys.argv[1:2] == ["clocked"] else main()
