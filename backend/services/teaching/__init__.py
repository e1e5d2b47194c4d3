"""Teaching Prosa from the page. `service` is the door, and imports late what loads the vocabulary."""
