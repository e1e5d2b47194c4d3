"""Turns spreadsheets, as people and report writers make them, into typed SQLite tables.

The stages, in the order in which `importer` runs them:

    readers   bytes to sheets of cells, by content
    layout    a sheet to blocks: title, header, rows, sections and notes
    totals    the rows that only add up other rows
    deleted   the rows that their system has marked
    columns   one type for each column, under the file's `conventions`: `amounts`, `moments` or text
    naming    names that the planner understands; `cross_tables` adds a view of periods as rows
    writing   all of the tables, or none
"""
