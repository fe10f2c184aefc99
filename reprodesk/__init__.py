"""ReproDesk: offline decision support for embryology labs."""

__version__ = "0.1.0"

DISCLAIMER = "ReproDesk is decision support, not a certified medical device."
