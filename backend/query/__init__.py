"""What a query means, held once: whoever wrote it, it is compiled, checked, edited and said from this."""
