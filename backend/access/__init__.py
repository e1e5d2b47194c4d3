"""Who may ask, how often, and about which rows."""
