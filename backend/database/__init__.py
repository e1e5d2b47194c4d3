"""The user's database: what it holds, and the only safe way to query it."""
