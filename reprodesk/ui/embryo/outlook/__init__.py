"""The Outlook page: a patient's chance of a baby, from her embryos or before a retrieval."""
