"""Statistics as plain functions on arrays. `groups` labels each row with its patient, as integers from 0."""
