"""The pages of the embryo study."""
