"""The pages that every study has."""
