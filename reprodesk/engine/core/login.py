"""The account that the program runs under."""

import getpass


def login() -> str:
    try:
        return getpass.getuser()
    except (ImportError, KeyError, OSError):  # an account with no name
        return ""
