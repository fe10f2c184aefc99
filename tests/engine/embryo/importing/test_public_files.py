import gzip

import pandas as pd
import pytest

KROMP = [
    "--column=Image=cycle_embryo_id",
    "--column=d=day",
    "--column=EXP_silver=expansion",
    "--column=ICM_silver=icm",
    "--column=TE_silver=te",
    "--column=HA=pregnant",
    *(f"--value=EXP_silver:{code}={code + 1}" for code in range(5)),
    *(f"--value={part}_silver:{code}={letter}" for part in ("ICM", "TE") for code, letter in enumerate("ABC?")),
    "--answer=dates-amh=repair",
    "--answer=dates-endometrium=repair",
    "--answer=mixed-outcome=pregnant",
    "--answer=transferred=all",
]
HFEA = ["--value=Patient age at treatment:999=?", "--blank-outcome=failed"]


def test_every_untidy_sample_reads_as_the_clean_one(read, shared):
    folder = shared / "inputs" / "same"
    clean, spanish = read(folder / "clean.xlsx"), sorted(folder.glob("spanish-*"))
    assert len(clean.table) == 58
    for paths in [spanish, *([path] for path in folder.iterdir() if path not in spanish)]:
        assert read(*paths).out == clean.out, paths


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("same-embryo-twice.csv", ["00001", "embryo 2", "rows 3 and 60", "Cells D2"]),
        ("two-ages-in-one-cycle.csv", ["00001", "Age", "33", "49"]),
        ("embryos-without-a-cycle.xlsx", ["00001", "missing from", "Cycles"]),
        ("unknown-transfer-word.csv", ["cell M4", "maybe", "yes and no"]),
        ("cut-short.xlsx", ["damaged or incomplete"]),
    ],
)
def test_every_faulty_sample_names_its_cause(refused, shared, name, words):
    refused(shared / "inputs" / "refused" / name, saying=words)


def test_kromp_as_published_agrees_with_its_tidied_form_and_trains(cli, read, shared, tmp_path):
    folder = shared / "data" / "kromp"
    table = read(folder / "as-published.csv", *KROMP).table
    assert len(table) == 754
    names = ["age", "amh", "endometrium", "oocytes", "mature_oocytes", "pregnant"]
    tidied = read(folder / "cycles.csv", "--answer=transfer-size=single").table.set_index("cycle_id")[names]
    published = table.assign(cycle_id=table["cycle_id"].str.lstrip("0")).groupby("cycle_id")[names].first()
    pd.testing.assert_frame_equal(published, tidied, check_like=True)
    assert cli("train", "embryo", folder / "as-published.csv", *KROMP, "--out", tmp_path / "model").code == 0


def test_the_uk_register_asks_about_blanks_and_trains(cli, refused, shared, tmp_path):
    path = tmp_path / "register.csv"
    path.write_bytes(gzip.decompress((shared / "data" / "hfea" / "register-2017-2018.csv.gz").read_bytes()))
    refused(path, HFEA[0], saying=["of 120,835 transfers", "--blank-outcome failed"])
    run = cli("train", "embryo", path, *HFEA, "--out", tmp_path / "model")
    assert run.code == 0, run.err
    assert "the outcomes contradict each other in 7 cycles" in run.err  # a live birth, and 0 sacs
    assert "120,828 transfers" in run.err.splitlines()[-1]
