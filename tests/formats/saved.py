"""Opening a saved format's files, and comparing them with what was shown when they were saved."""

import io
import shutil
from contextlib import closing, contextmanager
from pathlib import Path

import numpy as np
import pandas as pd

from reprodesk.engine.core.jobs import Job
from reprodesk.engine.reports.delimited import write_csv
from reprodesk.engine.studies import open_store
from reprodesk.engine.study.bands import without_companions
from reprodesk.engine.workspace.database import Database
from scripts.write_format_fixture import FORMATS

FOLDERS = sorted(each for each in FORMATS.iterdir() if each.name.isdecimal())
FORMAT_1 = FORMATS / "1"
# Format 1 had one column for each pair.
AT_TRANSFER = {
    "date": "transfer_date",
    "estradiol": "estradiol_transfer",
    "progesterone": "progesterone_transfer",
    "protocol": "preparation",
    "bmi": "bmi (at transfer)",
}


def copy_of(workspace, folder):
    return Path(shutil.copyfile(workspace, folder / "lab.reprodesk"))


@contextmanager
def opened(path, study="embryo"):
    with closing(Database(path)) as database:
        yield open_store(study, database, Job())


def printed(data):
    text = io.StringIO()
    write_csv(without_companions(data.flat), text)
    return pd.read_csv(io.StringIO(text.getvalue()))


def in_format_1_columns(record):
    table = printed(record)
    is_later = np.append(record.transfers["cycle_id"].duplicated(), False)[record.flat_rows["transfer"]]
    for name in {"date", "estradiol", "progesterone"} & set(table):
        table[name] = table[name].mask(is_later)
    for name, at_transfer in AT_TRANSFER.items():
        if at_transfer in table:
            table[name] = table.pop(at_transfer).combine_first(table[name])
    return table.rename(columns=lambda name: name.removesuffix(" (own)"))


def assert_same_table(table, expected):
    pd.testing.assert_frame_equal(table, expected, check_like=True, check_dtype=False, rtol=1e-12)


def assert_same_figures(answers, expected):
    """A figure may be withheld with a reason, and that of an embryo with a missing value may change."""
    ids = [name for name in expected if name.endswith("_id")]
    expected = expected.set_index(ids)
    answers = answers.set_index(ids)
    assert sorted(answers.index) == sorted(expected.index)
    answers = answers.loc[expected.index]
    figures = [name for name in expected if name.startswith(("chance", "regression", "trees", "viability"))]
    same = np.isclose(answers[figures], expected[figures], rtol=0, atol=1e-6, equal_nan=True).all(axis=1)
    withheld = answers["chance"].isna() & answers["note"].notna()
    has_a_gap = expected["note"].astype("str").str.contains("Not recorded", na=False) & ("embryo_id" in ids)
    assert (same | withheld | has_a_gap).all(), answers[~same]
    assert (same & expected["chance"].notna()).any()
