"""The connection: runs queries, and turns the driver's errors into ours."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import neo4j
from neo4j.exceptions import (
    AuthError,
    DatabaseError,
    DatabaseUnavailable,
    DriverError,
    Neo4jError,
    ServiceUnavailable,
    SessionExpired,
)

from graphwsd.base.errors import ServerError
from graphwsd.base.settings import Settings
from graphwsd.store.cypher import internal_query

T = TypeVar("T")
Row = dict[str, Any]
Run = Callable[..., list[Row]]
"""Takes the name of a file in `cypher/internal/` and its parameters."""

PAGE = 10_000
CONNECTIONS = 2
"""For batches that are independent: we prepare one while the server works on another."""


class Graph:
    """Safe to share between threads. Each read sees the writes before it, in a cluster too."""

    def __init__(self, driver: neo4j.Driver, database: str | None, address: str) -> None:
        self.driver, self.database, self.address = driver, database, address
        self.id: str | None = None
        """The database's own, as `check_schema` last found it. None if we have never written to it."""
        self.is_outdated = False
        """Whether `check_schema` found that it needs migrating."""
        self.before_write: dict[str, Callable[[], None]] = {}
        """For each name that we have locked, a check that the lock still holds."""

    @classmethod
    def connect(cls, settings: Settings) -> "Graph":
        address = str(settings.uri)
        auth = None if settings.password is None else (settings.username, settings.password)
        not_an_address = ServerError(f"{address} is not a Neo4j address, such as bolt://localhost:7687")
        if not address.startswith(("bolt", "neo4j")):  # the driver's HTTP transport is only a preview
            raise not_an_address
        try:
            driver = neo4j.GraphDatabase.driver(
                address,
                auth=auth,
                connection_timeout=10,
                max_transaction_retry_time=5,
                telemetry_disabled=True,
            )
        except (DriverError, ValueError) as error:
            raise not_an_address from error
        graph = cls(driver, settings.database, address)
        try:
            # Outside a managed transaction, so that a wrong address or password fails at once.
            with graph.session(neo4j.READ_ACCESS) as session:
                session.run(internal_query("ping")).consume()
        except ServerError:
            driver.close()
            raise
        return graph

    def read(self, query: str, /, **parameters: Any) -> list[Row]:
        with self.session(neo4j.READ_ACCESS) as session:
            # We have no bookmark of the lock's last holder, so in a cluster only the leader surely has its writes.
            execute = session.execute_write if self.before_write else session.execute_read
            return execute(lambda transaction: _runner(transaction)(query, **parameters))

    def write(self, query: str, /, **parameters: Any) -> list[Row]:
        return self.transaction(lambda run: run(query, **parameters))

    def write_within(self, seconds: float, query: str) -> None:
        with self.session(neo4j.WRITE_ACCESS) as session:
            session.run(neo4j.Query(internal_query(query), timeout=seconds)).consume()

    def transaction(self, work: Callable[[Run], T]) -> T:
        """All of `work` or none. The driver calls it again after a passing fault, so it must only query."""

        def attempt(transaction: neo4j.ManagedTransaction) -> T:
            for check in list(self.before_write.values()):
                check()
            return work(_runner(transaction))

        with self.session(neo4j.WRITE_ACCESS) as session:
            return session.execute_write(attempt)

    def pages(self, query: str, prefix: str, /, size: int = PAGE, **parameters: Any) -> Iterator[list[Any]]:
        """Walk the nodes whose keys start with `prefix`, in key order.

        The query takes `$first` and `$end` (a range of keys) and `$size`. It returns one record, since records
        are costly: `last`, the highest key seen, and `rows`, a list.
        """
        first, end = prefix, prefix[:-1] + chr(ord(prefix[-1]) + 1)
        while True:
            (page,) = self.read(query, first=first, end=end, size=size, **parameters)
            if page["last"] is None:
                return
            yield page["rows"]
            first = page["last"] + "\0"

    def rows(self, query: str, prefix: str, /, **parameters: Any) -> Iterator[Any]:
        """The rows of all `pages`."""
        for page in self.pages(query, prefix, **parameters):
            yield from page

    @contextmanager
    def session(self, access: str) -> Iterator[neo4j.Session]:
        options: dict[str, Any] = {
            "database": self.database,
            "default_access_mode": access,
            "bookmark_manager": self.driver.execute_query_bookmark_manager,
            "notifications_min_severity": "OFF",
        }
        with self.explained(), self.driver.session(**options) as session:
            yield session

    @contextmanager
    def explained(self) -> Iterator[None]:
        try:
            yield
        except (Neo4jError, DriverError) as error:
            raise ServerError(self._explain(error)) from error

    def _explain(self, error: Neo4jError | DriverError) -> str:
        if isinstance(error, AuthError):
            return f"Neo4j at {self.address} refused the login; check NEO4J_USERNAME and NEO4J_PASSWORD"
        if isinstance(error, ServiceUnavailable | SessionExpired):
            return f"cannot reach Neo4j at {self.address}; check that it runs there, and try again"
        if not isinstance(error, Neo4jError):
            return f"Neo4j at {self.address}: {error}"
        if error.code == "Neo.ClientError.Statement.AccessMode":
            return "this query writes, so it needs --write"
        if "Memory" in str(error.code):
            return f"Neo4j ran out of memory (GRAPHWSD_HEAP sets the local server's): {error.message}"
        if isinstance(error, DatabaseError | DatabaseUnavailable):
            return (
                f"Neo4j failed: {error.message} If its disk was full, make room and restart it "
                "(`graphwsd db stop`, for the private server)"
            )
        return f"Neo4j says: {error.message}"


class _Batch(list[Any]):
    """The driver spells out each parameter for its log, even if that is off. For floats, that is most of the time."""

    def __repr__(self) -> str:
        return f"[{len(self)} items]"


def _runner(transaction: neo4j.ManagedTransaction) -> Run:
    def run(query: str, /, **parameters: Any) -> list[Row]:
        batches = {name: _Batch(value) for name, value in parameters.items() if type(value) is list}
        # Not Result.data(), which would copy every nested list.
        rows = [dict(record) for record in transaction.run(internal_query(query), parameters | batches)]
        for batch in batches.values():
            batch.clear()  # the driver's result holds it in a cycle, until the garbage collector comes by
        return rows

    return run
