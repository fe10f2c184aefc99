"""ReproDesk: offline decision support for embryology labs."""

__version__ = "0.4.0"
