"""Files to cell grids, to tables, to typed columns and a list of problems."""
