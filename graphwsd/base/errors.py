"""The errors that graphwsd raises on purpose. Each message is written for the user."""

from os import PathLike

from graphwsd.base.wording import line_word


class GraphwsdError(Exception):
    """Something that the user can put right. The message says what and how."""


class InputError(GraphwsdError):
    """A file that cannot be read as what it should be."""

    def __init__(self, file: str | PathLike[str], line: int | None, cause: str) -> None:
        # Passing all three on keeps the error picklable, so that it survives a worker process.
        super().__init__(file, line, cause)
        self.file, self.line, self.cause = str(file), line, cause

    def __str__(self) -> str:
        place = self.file if self.line is None else f"{self.file}, {line_word(self.file)} {self.line}"
        return f"{place}: {self.cause}"


class ServerError(GraphwsdError):
    """Neo4j could not be started or reached, or it refused a request."""


class ModelError(GraphwsdError):
    """A model folder that is missing, damaged or of another format."""


class EncoderError(GraphwsdError):
    """An encoder that cannot be found or run on this machine."""
