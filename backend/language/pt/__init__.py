"""Portuguese, whatever the database: word forms, meanings, numbers, units and dates."""
