"""Answers that take several queries: where a change came from, how a period went, how far the data runs."""
