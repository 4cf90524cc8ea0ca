"""The verbs that start and stop the server. Stopping it and asking about it need no driver."""

from dataclasses import dataclass
from pathlib import Path

from graphwsd.base.errors import GraphwsdError, ServerError
from graphwsd.operations.session import Session


@dataclass(frozen=True)
class ServerStatus:
    running: bool
    uri: str | None
    username: str
    password_file: Path | None = None
    """Where the private server's password is. None for a server named by the settings."""
    problem: str | None = None


def start_server(session: Session) -> ServerStatus:
    """Start the private server unless it runs. A server named by the settings is only checked."""
    session.connect()
    return server_status(session)


def stop_server(session: Session) -> bool:
    """Stop the private server. Returns whether it was running."""
    require_local(session, "stop")
    session.close()
    return session.local_server().stop()


def server_status(session: Session) -> ServerStatus:
    """Whether the server runs, and how to connect to it. This starts nothing."""
    if session.settings.uri:
        try:
            session.open_graph()
        except ServerError as error:
            return ServerStatus(False, session.settings.uri, session.settings.username, problem=str(error))
        return ServerStatus(True, session.settings.uri, session.settings.username)
    server = session.local_server()
    running = server.current.process() is not None
    return ServerStatus(running, server.current.uri if running else None, "neo4j", server.password_file)


def require_local(session: Session, verb: str) -> None:
    if session.settings.uri:
        raise GraphwsdError(
            f"graphwsd does not {verb} a server that it does not run ({session.settings.uri}); "
            "use that server's own tools, or unset NEO4J_URI for the private one"
        )
