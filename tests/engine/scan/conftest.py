from tests.engine.scan.shared import model, quick_search, read, unit

__all__ = ["model", "quick_search", "read", "unit"]
