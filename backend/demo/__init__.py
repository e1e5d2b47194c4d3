"""A logistics company to ask about when no database is configured."""
