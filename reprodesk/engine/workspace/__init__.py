"""The SQLite file that holds the tables, column mappings and models of a lab."""
