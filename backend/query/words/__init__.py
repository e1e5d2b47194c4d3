"""A Query in Portuguese: for the interpretation, the reply, and the options of a question back."""
