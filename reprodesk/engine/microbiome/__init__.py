"""Telling cases from controls by their microbiome, after Caballero et al. 2024."""
