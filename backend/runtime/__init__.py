"""Fetching, converting and serving the embedded models."""
