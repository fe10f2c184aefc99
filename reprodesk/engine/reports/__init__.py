"""Building blocks for Excel and CSV output."""
