"""Connections that a caller already has."""

from typing import Any

import neo4j

from graphwsd.store.graph import Graph


def borrow(connection: Any, given: dict[str, Any]) -> tuple[Graph | None, dict[str, Any]]:
    """A graph on the caller's `neo4j.Driver`, or just the settings of a py2neo `Graph`."""
    if isinstance(connection, neo4j.BoltDriver | neo4j.Neo4jDriver):
        is_direct = isinstance(connection, neo4j.BoltDriver)
        uri = f"bolt://{connection.address if is_direct else connection.initial_addresses[0]}"  # type: ignore[union-attr]
        return Graph(connection, given["database"], uri), given | {"uri": uri}
    if not hasattr(connection, "service"):
        raise TypeError("the connection must be a neo4j.Driver or a py2neo.Graph; pass an address as uri=")
    profile = connection.service.profile
    uri = f"{profile.scheme}://{profile.host}:{profile.port}"
    login = {"uri": uri, "username": profile.user, "password": profile.password}
    return None, given | login | {"database": given["database"] or connection.name}
