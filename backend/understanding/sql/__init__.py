"""Where plans become SQL, and SQL is read back in the catalog's terms."""
