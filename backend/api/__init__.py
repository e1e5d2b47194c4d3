"""The HTTP contract: thin routes over the assistant."""
