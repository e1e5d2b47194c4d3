"""From a query and its rows to what the user hears. Nothing here does I/O of its own."""
