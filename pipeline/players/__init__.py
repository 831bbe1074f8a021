"""Strategies, defendants and their registry."""
