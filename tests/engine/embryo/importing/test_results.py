"""A result that bars an embryo reaches that embryo, or stops the import."""

import pytest
from openpyxl import Workbook
from openpyxl.comments import Comment
from openpyxl.styles import Font

GRADES = "Cycle ID,Embryo,Gardner\n017,1,4AA\n017,2,3BB\n"


@pytest.mark.parametrize(
    "results, said",
    [
        ("Sample ID,PGT-A result\n017-1,Aneuploid\n017-2,Euploid\n", "holds PGT results"),
        ("Cycle ID,Tube,Interpretation\n017,1,Aneuploid\n017,2,Euploid\n", "holds PGT results"),
        (
            "Cycle ID,Embryo,PGT-A\n017,01,Aneuploid\n017,2,Euploid\n",
            'cell B2: cycle 017 has embryos already, but none called "01"',
        ),
        ("Cycle ID,Embryo,PGT-A\n17,1,Aneuploid\n", "no other sheet has an embryo 1 in cycle 17"),
    ],
)
def test_results_that_cannot_be_matched(refused, results, said):
    refused(GRADES, results, saying=[said])


def test_results_that_can_be_and_a_list_of_words(read):
    run = read(GRADES, "Cycle ID,Embryo,PGT-A\n017,1,Aneuploid\n", "Results,Colours\nEuploid,red\nAneuploid,blue\n")
    assert run.table["pgt"].tolist() == ["aneuploid", ""]


@pytest.mark.parametrize("header, cell", [("NGS call", "Abnormal"), ("Euploid", "no"), ("Report", "Trisomy 21")])
def test_an_unread_column_of_results_must_be_settled(read, refused, header, cell):
    text = f"Cycle ID,Embryo,Gardner,{header}\n1,1,4AA,{cell}\n"
    refused(text, saying=["must not be transferred"])
    assert read(text, f"--column={header}=ignore").code == 0


def test_a_fate_is_a_status(read):
    run = read("Cycle ID,Embryo,Gardner,Fate\n1,1,4AA,Transfer\n1,2,4AA,Freeze\n1,3,4CC,Avoid\n")
    assert run.table["status"].tolist() == ["transferred", "frozen", "discarded"]


def test_a_bar_in_a_cycle_that_no_other_sheet_has_is_named(read):
    assert "no other sheet has embryos of cycle 071" in read(GRADES, "Cycle ID,Embryo,PGT-A\n071,1,Aneuploid\n").err


def with_column(header, *cells):
    return f"Cycle ID,Embryo,Gardner,{header}\n" + "".join(f"1,{n},4AA,{cell}\n" for n, cell in enumerate(cells, 1))


@pytest.mark.parametrize(
    "header, cells, field",
    [
        ("Aneuploidy category", [1, 0, 2], "pgt"),
        ("Number of aneuploidies", [2, 0], "pgt"),
        ("Chromosomes", ["Abnormal", "Normal"], "pgt"),
        ("Resultado genético", ["A", "N"], "pgt"),
        ("Mutation", ["+/+", "+/-"], "pgt_m"),
        ("Comment", ["", "CF carrier"], "pgt_m"),
        ("Fert code", [2, 3], "fertilisation"),
        ("Day 1 check", ["N", "P"], "fertilisation"),
        ("Observaciones", ["", "era 3PN"], "fertilisation"),
        ("Biopsy done", ["B", ""], "biopsied"),
        ("Fate code", [1, 4], "status"),
        ("Comment", ["nice", "Discarded on day 6"], "status"),
    ],
)
def test_so_must_one_that_may_hold_a_result_a_check_or_a_fate_in_codes(read, refused, header, cells, field):
    refused(with_column(header, *cells), saying=[f'"{header}" is not read', f"({field})"])
    assert read(with_column(header, *cells), f"--column={header}=ignore").code == 0


@pytest.mark.parametrize(
    "text",
    [
        with_column("PGT lab", "North", "South"),
        with_column("Genetics", "", ""),
        with_column("Comment", "2PN seen late", "nice"),
        "Cycle ID,Embryo,Status,Why discarded\n1,1,frozen,\n1,2,discarded,3PN\n",
        "Cycle ID,Embryo,Gardner,Genetic counselling\n"
        + "".join(f"{cycle},{embryo},4AA,{cycle % 2}\n" for cycle in range(4) for embryo in (1, 2)),
    ],
)
def test_a_column_that_can_say_nothing_new_of_an_embryo_stops_nothing(read, text):
    assert read(text).code == 0


def test_the_worse_result_counts_whatever_the_order_of_the_files(read):
    lab = "Cycle ID,Embryo,PGT\n1,1,affected\n1,2,pending\n1,3,euploid\n1,4,Mosaic\n"
    genetics = "Cycle ID,Embryo,PGT-A\n1,1,euploid\n1,2,euploid\n1,3,Aneuploid (+21)\n1,4,High mosaic\n"
    one_way, the_other = read(lab, genetics), read(genetics, lab)
    assert one_way.out == the_other.out and "the worse counts" in one_way.err
    assert one_way.table[["pgt", "mosaic_level", "pgt_words", "pgt_m"]].values.tolist() == [
        ["euploid", "", "", "affected"],
        ["euploid", "", "", ""],
        ["aneuploid", "", "Aneuploid (+21)", ""],
        ["mosaic", "high", "", ""],
    ]


def test_a_carrier_is_a_question_whose_answer_is_not_remembered(read, refused, lab):
    text = with_column("PGT-M", "Carrier", "Non-carrier", "No portador")
    refused(text, saying=["cell D2", "recessive"])
    table = read(text, "--answer=sheet-1-carrier=recessive").table
    assert table["pgt_m"].tolist() == ["unaffected carrier", "unaffected", "unaffected"]
    assert table["pgt_m_words"].tolist() == ["", "Non-carrier", "No portador"]
    lab.load(text, answers={"sheet-1-carrier": "recessive"})
    assert "recessive" not in str(lab.store.stored.records("mapping"))


def test_a_doubtful_karyotype_takes_a_meaning_as_the_file_writes_it(read):
    run = read(with_column("PGT-A", '"47,XX,+21 (30%)"'), "--value=PGT-A:47,XX,+21 (30%)=low mosaic")
    assert run.table[["pgt", "mosaic_level", "pgt_words"]].values.tolist() == [["mosaic", "low", "47,+21 (30%)"]]
    assert "XX" not in run.err


@pytest.mark.parametrize(
    "comment",
    ["not for ET", "DNT", "consent withdrawn", "allowed to perish", "T21", "ET 12/11/26", "mut/mut", "Positive"],
)
def test_words_against_an_embryo_in_any_column_can_put_it_on_hold(read, refused, comment):
    text = with_column("Remarks", "lovely", comment)
    refused(text, saying=[f'cell D3: "{comment}"', "column-remarks=hold"])
    assert read(text, "--answer=column-remarks=hold").table["held"].tolist() == ["", "yes"]


@pytest.mark.parametrize(
    "header, cell", [("Do not transfer", "X"), ("Suitable for transfer", "No"), ("Date discarded", "2026-12-01")]
)
def test_a_column_that_forbids_a_transfer_is_read(lab, header, cell):
    lab.load(with_column(header, cell, ""))
    assert lab.ranking("1").table.dropna(subset="rank")["embryo_id"].tolist() == ["2"]


def test_unusual_sex_chromosomes_in_the_column_of_sex_are_a_question(read, refused):
    refused(with_column("Sex", "XX", "XXY"), saying=['cell D3: "±··"'])
    assert "encoding" not in read(with_column("PGT-A", '"47,XXY"')).err


def strike(sheet):
    sheet["C3"].font = Font(strike=True)


def annotate(sheet):
    sheet["C2"].comment = Comment("Lovely", "AB")
    sheet["C3"].comment = Comment("Discarded - aneuploid", "AB")


def add_a_footnote(sheet):
    sheet["A5"] = "* Embryo 2: amended report, do not transfer"


def list_it_as_a_discard(sheet):
    discards = sheet.parent.create_sheet("Discards")
    for row in (["Cycle ID", "Embryo", "Day"], [1, 2, 5]):
        discards.append(row)


@pytest.mark.parametrize("mark", [strike, annotate, add_a_footnote, list_it_as_a_discard])
def test_so_is_a_mark_outside_any_column(read, refused, tmp_path, mark):
    book = Workbook()
    for row in (["Cycle ID", "Embryo", "Gardner"], [1, 1, "4BB"], [1, 2, "4AA"]):
        book.active.append(row)
    mark(book.active)
    book.save(path := tmp_path / "marked.xlsx")
    refused(path, saying=["must not be transferred"])
    table = read(path, "--answer=sheet-1-marks=hold", "--answer=sheet-2-marks=hold").table
    assert table["held"].tolist() == ["", "yes"]


def test_several_embryologists_may_serve_one_cycle(read):
    text = "MRN,Cycle ID,Embryo,Fate,ET date,Embryologist\nP,1,1,Transferred,2026-01-15,TV\nP,1,2,Frozen,,HO\n"
    assert read(text).table["embryologist"].tolist() == ["HO / TV"] * 2
