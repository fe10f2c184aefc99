"""The classifiers and the protocol of Caballero et al. 2024, as published."""
