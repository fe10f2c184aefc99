"""Everything that computes or stores. Never imports Qt."""
