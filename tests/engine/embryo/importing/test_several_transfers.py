import pytest

from tests.clinics import trained

FLAT = """cycle_id,transfer_id,embryo_id,age,date,endometrium,asebir,transferred,n_implanted
7,T1,1,35,2025-01-10,9,A,yes,0
7,T2,2,35,2025-04-02,11,B,yes,1
7,,3,35,,,C,no,
8,T3,1,30,2025-02-01,10,A,yes,1
8,,2,30,,,B,no,
"""
LAYOUTS = {
    "three sheets": [
        "cycle_id,age\n7,35\n8,30\n",
        "cycle_id,transfer_id,date,endometrium,n_implanted\n7,T2,2025-04-02,11,1\n7,T1,2025-01-10,9,0\n8,T3,2025-02-01,10,1\n",
        "cycle_id,embryo_id,asebir,transfer_id\n7,1,A,T1\n7,2,B,T2\n7,3,C,\n8,1,A,T3\n8,2,B,\n",
    ],
    "transfers that do not name their cycles": [
        "transfer_id,date,endometrium,n_implanted\nT2,2025-04-02,11,1\nT1,2025-01-10,9,0\nT3,2025-02-01,10,1\n",
        "cycle_id,age,embryo_id,asebir,transfer_id\n7,35,1,A,T1\n7,35,2,B,T2\n7,35,3,C,\n8,30,1,A,T3\n8,30,2,B,\n",
    ],
    "every embryo listed at each transfer": [
        "cycle_id,transfer_id,embryo_id,age,date,endometrium,asebir,transferred,n_implanted\n"
        "7,T1,1,35,2025-01-10,9,A,yes,0\n7,T1,2,35,2025-01-10,9,B,no,0\n7,T1,3,35,2025-01-10,9,C,no,0\n"
        "7,T2,2,35,2025-04-02,11,B,yes,1\n7,T2,3,35,2025-04-02,11,C,no,1\n"
        "8,T3,1,30,2025-02-01,10,A,yes,1\n8,T3,2,30,2025-02-01,10,B,no,1\n"
    ],
}


@pytest.fixture
def read(cli, tmp_path):
    def run(*texts):
        for number, text in enumerate(texts):
            (tmp_path / f"{number}.csv").write_text(text, "utf-8")
        return cli("read", "embryo", *(tmp_path / f"{number}.csv" for number in range(len(texts))))

    return run


def test_each_transfer_keeps_its_own_lining_and_outcome(read):
    rows = read(FLAT).table.query("transferred == 'yes'")
    assert rows[
        ["cycle_id", "transfer_id", "embryo_id", "age", "endometrium", "n_transferred", "n_implanted"]
    ].values.tolist() == [
        ["7", "T1", "1", "35", "9", "1", "0"],
        ["7", "T2", "2", "35", "11", "1", "1"],
        ["8", "T3", "1", "30", "10", "1", "1"],
    ]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_and_the_output_itself_read_the_same(read, layout):
    expected = read(FLAT).out
    assert read(*LAYOUTS[layout]).out == expected
    assert read(expected).out == expected


@pytest.mark.parametrize(
    "texts, said",
    [
        ([FLAT.replace("7,,3,35,,,C,no", "7,,3,35,,,C,yes")], "cell B4: cycle 7 has several transfers"),
        ([FLAT.replace("T1,1,35", "T1,1,34")], 'two values of age: "34" (0.csv, cell D2) and "35"'),
        ([FLAT.replace("T2,2,", "T2,1,")], "in two transfers"),
        ([text.replace("B,T2", "B,T22") for text in LAYOUTS["three sheets"]], "no such Transfer ID"),
    ],
)
def test_what_cannot_be_placed_is_refused(read, texts, said):
    run = read(*texts)
    assert run.code == 2 and said in run.err


def test_the_sex_of_an_embryo_reaches_neither_the_output_nor_a_message(read):
    text = 'cycle_id,embryo_id,PGT-A result,Sex\n1,1,"46,XX",female\n1,2,"47,XY,+21",male\n1,3,Euploid (XY),male\n'
    assert read(text).table["pgt"].tolist() == ["euploid", "aneuploid", "euploid"]
    refused = read(text + '1,4,"46,XY,t(9;22)",male\n')
    assert refused.code == 2 and "cell C5" in refused.err and "t(9;22)" in refused.err and "XY" not in refused.err


def test_a_discard_is_kept_from_the_transferred_column(read):
    text = "cycle_id,embryo_id,Transferred\n1,1,no\n1,2,Avoid\n"
    assert read(text).table["status"].tolist() == ["", "discarded"]


def test_ranking_stops_at_an_unread_column_of_pgt_results(cli, tmp_path):
    (tmp_path / "model").write_bytes(trained().to_bytes())
    (data := tmp_path / "today.csv").write_text('cycle_id,embryo_id,asebir,Lab report\n1,1,A,"47,XY,+21"\n1,2,B,\n')
    run = cli("rank", tmp_path / "model", data)
    assert run.code == 2 and 'the column "Lab report" is not read' in run.err
    assert cli("rank", tmp_path / "model", data, "--column", "Lab report=pgt").table["rank"].tolist() == ["1", ""]


def test_a_thawed_embryo_with_a_transfer_id_was_transferred(read):
    text = "cycle_id,embryo_id,status,transfer_id,n_implanted\n1,1,transferred,T1,0\n1,2,thawed,T2,1\n1,3,frozen,,\n"
    assert read(text).table["transferred"].tolist() == ["yes", "yes", "no"]
