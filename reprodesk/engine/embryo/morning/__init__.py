"""The morning of a transfer: entries made by hand, the choice, its record, and what came of it."""
