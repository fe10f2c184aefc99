import pytest

pytest.register_assert_rewrite("tests.ui.walk.rank_rules")
