"""Scoring answers against gold labels."""
