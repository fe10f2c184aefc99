"""Notations and words, in English and Spanish."""


def embryos(header, *cells):
    return [["Cycle", "Embryo", header], *([1, number, cell] for number, cell in enumerate(cells, 1))]


def test_asebirs_notation_is_read_as_gardners(read):
    cells = {"BE AB": "4AB", "BEab": "4AB", "BHi(B,A)": "5BA", "BiH CC": "5CC", "BH": "6", "BC BC": "3BC", "BT": "1"}
    cells |= {"BC": "2", "M": "morula", "MC": "morula", "BLOQ": ""}
    table = read(embryos("Blasto D5", *cells)).table
    assert table["gardner"].tolist() == list(cells.values()) and table["arrested"].tolist()[-2:] == ["", "yes"]


def test_the_column_decides_whether_bc_is_a_stage_or_two_letters(read, refused):
    assert read(embryos("Grade", "AB", "BC")).table[["icm", "te"]].values.tolist() == [["A", "B"], ["B", "C"]]
    refused(embryos("Grade", "4AA", "BC"), saying=["cell C3", "grade-bc=stage", "grade-bc=letters"])


def test_a_day_3_letter_stands_beside_the_final_one_and_is_final_where_culture_ended(read):
    text = "Ciclo,Embrión,ASEBIR D3,Blasto D5,ASEBIR final\n1,1,A,BE BC,C\n1,2,B,,\n1,3,A,BE AA,\n"
    assert read(text).table[["asebir_d3", "asebir"]].values.tolist() == [["A", "C"], ["B", "B"], ["A", ""]]
    assert list(read(embryos("CALIDAD+2", "A")).table.filter(like="asebir")) == ["asebir"]


def test_oocytes_are_kept_but_not_counted_or_ranked(lab):
    rows = ["VG,,", "MII,NF,", "MII,DEG,", "MII,3PN,", "MII,0PN,", "MII,2PN,8", "MII,2PN,"]
    lab.load(
        "Ciclo,Nº Ovocito,Madurez,Fecundación,Células D3\n"
        + "".join(f"C1,{n},{row}\n" for n, row in enumerate(rows, 1))
    )
    assert lab.data.summary == "1 cycle, 7 oocytes and 2 embryos"
    assert set(lab.ranking("C1").table.dropna(subset="rank")["embryo_id"]) == {"6"}


def test_a_biopsy_with_no_result_is_on_hold_and_a_mosaic_keeps_its_level(lab):
    lab.load(
        "Ciclo,Embrión,ASEBIR,Biopsia,PGT-A\n"
        "C1,1,A,Sí,\nC1,2,A,Sí,Mosaico alto grado\nC1,3,A,Sí,Low mosaic\nC1,4,D,No,\n"
    )
    lab.load("Ciclo,Embrión,Biopsia\nC1,2,Sí\n")  # a list of biopsies takes no result away
    table = lab.ranking("C1").table
    assert table[["embryo_id", "pgt", "on_hold"]].values.tolist() == [
        ["4", "", False],
        ["3", "low mosaic", False],
        ["2", "high mosaic", False],
        ["1", "", True],
    ]


def test_a_general_header_is_read_only_where_its_cells_fit(read):
    assert read("Cycle,Type\n1,FET\n2,Fresco\n").table["frozen_transfer"].tolist() == ["yes", "no"]
    assert "frozen_transfer" not in read("Cycle,Age,Type\n1,30,Private\n2,31,Public\n").table


def outcomes(header, *cells):
    return [["Cycle", "Number transferred", header], *([number, 1, cell] for number, cell in enumerate(cells, 1))]


def test_hcg_is_a_value_a_bound_or_a_word(read):
    table = read(outcomes("Beta hCG", 246, "<5", "Negativa", "pos", "1.250", "Pendiente", 12)).table
    assert table["hcg_positive"].tolist() == ["yes", "no", "no", "yes", "yes", "", "yes"]
    assert table["hcg"].tolist() == ["246", "<5", "", "", "1250", "", "12"]
    assert table["n_implanted"].tolist() == ["", "0", "0", "", "", "", ""]


def test_a_borderline_hcg_asks_for_the_labs_cut_off(read, refused):
    refused(outcomes("hCG", 246, 1.2, 12), saying=["cell C4", "hcg-cut-off=25"])
    assert read(outcomes("hCG", 246, 1.2, 12), "--answer=hcg-cut-off=25").table["hcg_positive"].tolist() == [
        "yes",
        "no",
        "no",
    ]


def test_outcomes_in_words_take_their_place_on_the_ladder(read):
    table = read(outcomes("Resultado", "Negativo", "Bioquímico", "Ectópico", "Aborto", "RNV", "Positivo")).table
    assert table["pregnant"].tolist() == ["no", "no", "no", "yes", "yes", ""]
