import datetime as dt
import shutil
from contextlib import closing

import pytest

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.workspace import places
from reprodesk.engine.workspace.automatic_backups import last_made, make_if_due
from reprodesk.engine.workspace.database import Database
from reprodesk.engine.workspace.private_copy import PrivateCopy
from tests.computers import save, saved


def at(day, hour=9, minute=0):
    return dt.datetime(2026, 3, day, hour, minute)


def work(path, *times):
    with closing(Database(path)) as database:
        for time in times:
            save(database, str(time))
            make_if_due(database, time)


def times_of(path):
    return sorted(places.automatic_backups(path).values())


def test_the_latest_of_each_of_five_working_days_is_kept_and_holds_that_days_work(path):
    work(path, *(at(day, hour) for day in (2, 3, 4, 5, 6, 9, 23) for hour in (9, 17)))
    assert times_of(path) == [at(day, 17) for day in (4, 5, 6, 9, 23)] and last_made(path) == at(23, 17)
    for backup, time in places.automatic_backups(path).items():
        with closing(PrivateCopy(backup)) as copy:
            assert saved(copy)[-1] == str(time)
        assert places.original_of(backup) == path


def test_none_is_made_of_a_workspace_that_has_not_changed_or_within_the_pause(path):
    pause = dt.timedelta(minutes=15)
    work(path, at(2))
    with closing(Database(path)) as database:
        make_if_due(database, at(3))
        save(database, "one")
        make_if_due(database, at(2, 9, 14), pause)
        assert times_of(path) == [at(2)]
        make_if_due(database, at(2, 9, 15), pause)
    assert times_of(path) == [at(2, 9, 15)]


def test_a_clock_that_was_ahead_stops_no_later_backup(path):
    work(path, *(at(day) for day in range(20, 26)))
    with closing(Database(path)) as database:
        save(database, "one")
        make_if_due(database, at(2), dt.timedelta(minutes=15))
    assert at(2) in times_of(path)


def test_one_with_work_that_the_workspace_has_lost_outlives_the_rest(path, tmp_path):
    older = shutil.copyfile(path, tmp_path / "older")
    work(path, at(2, 9))
    shutil.copyfile(older, path)
    work(path, at(2, 17), *(at(day) for day in range(3, 9)))
    assert times_of(path) == [at(2, 9), *(at(day) for day in range(4, 9))]


def test_a_users_own_file_in_the_folder_is_left_alone(path):
    work(path, at(2))
    own = shutil.copyfile(path, places.backup_folder(path) / "lab backup 2026-03-02.reprodesk")
    work(path, *(at(day) for day in range(3, 10)))
    assert own.exists()


def test_a_backup_that_cannot_be_made_says_why(path):
    places.backup_folder(path).write_text("in the way")
    with pytest.raises(Refusal, match=r"Cannot write .*lab\.reprodesk\.backups"):
        work(path, at(2))
    assert last_made(path) is None
