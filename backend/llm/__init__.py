"""Model endpoints, and fetching, converting and serving the embedded models."""
