"""Connections that a caller already has."""

from typing import Any

import neo4j

from graphwsd.base.settings import Settings
from graphwsd.store.graph import Graph


def borrow(connection: Any, given: dict[str, Any]) -> tuple[Graph | None, dict[str, Any]]:
    """A graph on the caller's `neo4j.Driver`, or just the settings of a py2neo `Graph`."""
    if isinstance(connection, neo4j.BoltDriver):
        return _on_driver(connection, f"bolt://{connection.address}", given)
    if isinstance(connection, neo4j.Neo4jDriver):
        return _on_driver(connection, f"neo4j://{connection.initial_addresses[0]}", given)
    if not hasattr(connection, "service"):
        raise TypeError("the connection must be a Bolt neo4j.Driver or a py2neo.Graph; pass an address as uri=")
    profile = connection.service.profile
    login = {"uri": f"{profile.scheme}://{profile.address}", "username": profile.user, "password": profile.password}
    return None, given | login | {"database": given["database"] or connection.name}


def _on_driver(driver: neo4j.Driver, uri: str, given: dict[str, Any]) -> tuple[Graph, dict[str, Any]]:
    return Graph(driver, given["database"] or Settings.from_environment().database, uri), given | {"uri": uri}
