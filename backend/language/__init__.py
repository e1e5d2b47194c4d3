"""One folder for each language that Prosa understands."""
