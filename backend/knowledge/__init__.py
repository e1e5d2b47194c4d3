"""The company's documents: reading, splitting and searching them.

Every format is read into an outline: plain text whose headings are lines that start with `#`.
"""
