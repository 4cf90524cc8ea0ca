"""Discovering a word's senses from its contexts. Arrays and plain values only: no server is needed."""
