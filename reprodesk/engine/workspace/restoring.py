"""Putting a backup in a workspace's place."""

import os
import shutil
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

from reprodesk.engine.core import files
from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.files import replacing
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.workspace import holders, places, versions
from reprodesk.engine.workspace.database import Damaged, Database, journal_of


def restore(
    backup: Path, workspace: Path, read_whole: Callable[[Database], object], job: Job, losing_nothing: bool = False
) -> None:
    """The workspace must be closed. What it held is kept beside it, and the backup is not touched."""
    job.report(tr("Checking the backup"))
    if not files.is_file(backup) or files.is_same_file(backup, workspace):
        raise Refusal(tr("{name} is not a backup. Choose a file that Back up made.", name=backup.name))
    holders.Notes(workspace).refuse_if_open_elsewhere()
    file = Path(os.path.realpath(workspace))  # a link to a shared workspace must stay one
    with replacing(file) as draft:
        shutil.copyfile(backup, draft)
        try:
            with closing(Database(draft, name=backup.name)) as trial:
                read_whole(trial)
                if losing_nothing:
                    _refuse_if_it_lacks_work(trial, workspace)
        finally:
            for each in places.safety_copies(draft):
                files.remove(each)
        job.commit()
        if workspace.exists():
            with suppress(Damaged):  # refuses if another window has it, and finishes any interrupted change
                Database(workspace).close()
            with replacing(places.dated_safety_copy(workspace, "restore")) as kept:
                files.patiently(lambda: shutil.copyfile(workspace, kept))
            with suppress(OSError):  # some shares have no modes
                shutil.copymode(workspace, draft)  # whoever shared the workspace still does
        files.remove(journal_of(file))


def _refuse_if_it_lacks_work(backup: Database, workspace: Path) -> None:
    with closing(Database(workspace)) as present, present.reading() as ours, backup.reading() as theirs:
        if not versions.has_been_in(theirs, versions.last(ours)):
            raise Refusal(tr("Something has been entered since, which the copy lacks. So it was not brought back."))
