from tests.engine.sheets.conftest import read, refused, same

__all__ = ["read", "refused", "same"]
