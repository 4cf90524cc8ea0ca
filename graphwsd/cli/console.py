"""Progress, notices and errors, on standard error. Users' text in them cannot steer the terminal."""

import logging
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NoReturn

from graphwsd.base.progress import ByteCount, Progress
from graphwsd.base.wording import harmless, printable

_BAR_AFTER_SECONDS = 0.5
_LINE_EVERY_SECONDS = 10


def fail(message: str) -> NoReturn:
    sys.exit(harmless(f"error: {message}"))


def _say(message: str) -> None:
    print(harmless(message), file=sys.stderr)


class _Display(logging.Handler):
    """One bar for the current step on a terminal, and a line now and then elsewhere. Quick jobs show nothing."""

    def __init__(self) -> None:
        super().__init__()
        self._bar: Any = None
        self._step = ""
        self._last_line = time.monotonic()

    def emit(self, record: logging.LogRecord) -> None:
        self.clear()
        _say(("warning: " if record.levelno >= logging.WARNING else "") + record.getMessage())

    def report(self, step: str, done: int, total: int | None) -> None:
        waited = time.monotonic() - self._last_line
        if not sys.stderr.isatty():
            if waited > _LINE_EVERY_SECONDS:
                self._last_line += waited
                _say(f"{step}: {_amount(done, total)}".removesuffix(": "))
        elif total is not None and done >= total:
            self.clear()
        elif waited > _BAR_AFTER_SECONDS or (done, total) == (0, None):
            self._draw(step, done, total)

    def _draw(self, step: str, done: int, total: int | None) -> None:
        from rich import progress
        from rich.console import Console

        if step != self._step:
            self.clear()
            columns: list[Any] = [
                progress.TextColumn("{task.description}", markup=False),
                progress.BarColumn(),
                "{task.fields[amount]}",
            ]
            self._bar = progress.Progress(
                *columns,
                progress.TimeRemainingColumn(),
                console=Console(stderr=True),
                transient=True,
                redirect_stdout=False,
            )
            self._step = step
            self._bar.add_task(printable(step), total=total, amount="")
            self._bar.start()
        self._bar.update(self._bar.task_ids[0], completed=done, amount=_amount(done, total))

    def clear(self) -> None:
        if self._bar:
            self._bar.stop()
        self._bar, self._step = None, ""


def _amount(done: int, total: int | None) -> str:
    if isinstance(done, ByteCount):
        return f"{done / 1e6:,.1f} of {total / 1e6:,.1f} MB" if total else f"{done / 1e6:,.1f} MB"
    return f"{done / total:.0%}" if total else f"{done:,}" if done else ""


@contextmanager
def show_progress(level: int = logging.INFO) -> Iterator[Progress]:
    """Print results after the block, or call `clear_progress` first."""
    display = _Display()
    # With a handler on the root, the driver's own warnings about retries are not printed.
    logging.basicConfig(handlers=[logging.NullHandler()])
    logger = logging.getLogger("graphwsd")
    logger.setLevel(level)
    logger.addHandler(display)
    try:
        yield display.report
    finally:
        display.clear()
        logger.removeHandler(display)


def clear_progress() -> None:
    """Take the bar off the terminal, so that results can be printed."""
    for handler in logging.getLogger("graphwsd").handlers:
        if isinstance(handler, _Display):
            handler.clear()
