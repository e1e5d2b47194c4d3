"""The master chain and its stations."""
