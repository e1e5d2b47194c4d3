"""Prosa: spoken and typed questions about a company's own data."""
