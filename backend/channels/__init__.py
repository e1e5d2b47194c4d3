"""Thin adapters between the assistant and the ways in which people reach it."""
