"""A reply as a file: its rows as CSV or XLSX, its chart as PNG or SVG."""
