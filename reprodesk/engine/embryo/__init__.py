"""The embryo study: rank the embryos of a cycle by their chance of implanting."""
