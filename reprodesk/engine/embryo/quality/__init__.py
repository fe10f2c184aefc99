"""Lab quality: the indicators, and whether a dip in one is real. `review.Review` is the way in."""
