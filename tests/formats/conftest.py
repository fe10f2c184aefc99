from tests.languages.test_former_words import in_spanish
from tests.ui.conftest import user

__all__ = ["in_spanish", "user"]
