"""The exceptions that users are meant to read."""


class Refusal(Exception):
    """The request cannot be met. The message names the cause and, where there is one, the remedy."""


class NoSuchPatient(Refusal):
    """The data has nobody with that ID."""


class TooFewToCheck(Refusal):
    """There is enough data to train on, but not to hold any back."""
