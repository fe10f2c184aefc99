"""The one exception that users are meant to read."""


class Refusal(Exception):
    """The request cannot be met. The message names the cause and, where there is one, the remedy."""
