"""Prosa's own tables."""
