"""Early scans: the chance of a viable pregnancy at 11 to 14 weeks, after Vaulet et al. 2022."""
