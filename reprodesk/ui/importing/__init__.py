"""The import wizard, which all studies share."""
