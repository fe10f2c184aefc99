from contextlib import closing

import pytest

from reprodesk.engine.workspace.database import Database


@pytest.fixture
def path(tmp_path):
    """Of a workspace that is closed, and is alone in its folder."""
    (tmp_path / "share").mkdir()
    with closing(Database(tmp_path / "share" / "lab.reprodesk", create=True)) as database:
        return database.path
