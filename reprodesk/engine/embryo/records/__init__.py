"""Changing what a workspace holds: later imports, edits and erasure."""
