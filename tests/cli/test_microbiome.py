import json

import openpyxl
import pytest

from tests.engine.microbiome.cohorts import ABOUT, sheet


@pytest.fixture
def files(tmp_path):
    """Taxa in rows, with the diagnosis in the lab's own words beside them."""
    table = sheet(sites=("Vaginal", "Oral"))
    table = table.rename(columns=lambda name: name.replace("Taxon ", "k__Bacteria;p__P;c__C;o__O;f__F;g__G"))
    table.set_index("sample_id").drop(columns=ABOUT[1:]).T.to_csv(tmp_path / "taxa.tsv", sep="\t")
    about = table[ABOUT].replace({"yes": "stage II", "no": "polyps", "P0": "=1+1"}).rename(columns={"diagnosis": "Dx"})
    about.to_csv(tmp_path / "about.csv", index=False)
    return tmp_path / "taxa.tsv", tmp_path / "about.csv"


CASES = ("--column", "Dx=diagnosis", "--case", "stage II")


def test_what_read_prints_reads_back_the_same(cli, files, tmp_path):
    printed = cli("read", "microbiome", *files, *CASES)
    assert list(printed.table)[:4] == ABOUT
    (tmp_path / "again.csv").write_text(printed.out)
    assert cli("read", "microbiome", tmp_path / "again.csv").out == printed.out


def test_other_words_than_yes_and_no_need_the_cases_named(cli, files):
    refused = cli("validate", "microbiome", *files, *CASES[:2])
    assert (refused.code, refused.out) == (2, "")
    assert "--case VALUE" in refused.err


def test_columns_can_be_named_in_metadata_as_r_writes_it(cli, tmp_path):
    (tmp_path / "taxa.tsv").write_text("s1\ts2\nLactobacillus_iners\t3\t0\nunmapped\t9\t9\nBVAB1\t1\t5\n")
    (tmp_path / "about.tsv").write_text("Subject\tAge\tOutcome\ns1\tw1\t31\tEM\ns2\tw2\t33\tother\n")
    taxa = "--answer", "taxa=Lactobacillus_iners..BVAB1"
    run = cli("read", "microbiome", *tmp_path.glob("*.tsv"), "--column", "Outcome=diagnosis", "--case", "EM", *taxa)
    assert run.out.splitlines() == [
        "sample_id,patient_id,sample_type,diagnosis,age,BVAB1,Lactobacillus_iners",
        "s1,w1,,yes,31,0.25,0.75",
        "s2,w2,,no,33,1,0",
    ]


def test_a_model_is_checked_as_it_is_trained_and_explains_its_scores(cli, files, tmp_path):
    model = tmp_path / "model"
    assert cli("train", "microbiome", *files, *CASES, "--method", "ridge", "--out", model).code == 0
    table = cli("predict", model, *files).table
    assert list(table)[:2] == ["patient_id", "chance"]
    assert set(zip(table["evidence"], table["diagnosis"], strict=True)) == {("Signal, held out", "stage II")}
    rare = cli("predict", model, *files, "--prevalence", "10%").table
    odds, rare_odds = (each["chance"].astype(float) / (1 - each["chance"].astype(float)) for each in (table, rare))
    assert (odds / rare_odds).tolist() == pytest.approx([9] * 24)

    why = json.loads(cli("explain", model, *files, "--id", "P2").out)
    assert why["prediction"] == float(table.set_index("patient_id")["chance"]["P2"])
    assert why["base"] + sum(each["shap"] for each in why["contributions"]) == pytest.approx(why["prediction"])
    assert why["contributions"][0]["label"] == "G0"
    assert 'no patient "P99"' in cli("explain", model, *files, "--id", "P99").err

    cli("predict", model, *files, "--id", "=1+1", "--out", tmp_path / "one.xlsx")
    book = openpyxl.load_workbook(tmp_path / "one.xlsx")
    patient, chance, *_ = list(book["Scores"].rows)[-1]
    assert (patient.value, patient.data_type) == ("=1+1", "s")
    parts = [row[4] for row in book["Contributions"].values if row[0] == "=1+1"]
    assert sum(parts[:-1]) == pytest.approx(chance.value)


def test_new_samples_are_read_at_the_models_rank(cli, files, tmp_path):
    cli("train", "microbiome", *files, *CASES, "--rank", "genus", "--method", "ridge", "--out", tmp_path / "model")
    before = cli("predict", tmp_path / "model", *files).table
    assert before["chance"].nunique() > 5
    files[0].write_text(files[0].read_text().replace("g__G3\t", "g__G3;s__novel\t"))
    assert cli("predict", tmp_path / "model", *files).table.equals(before)


def test_validate_compares_the_sites_asked_for_and_writes_the_papers_tables(cli, files, tmp_path):
    sites = ("--merge", "Both=oral+vaginal", "--site", "both", "--method", "ridge")
    run = cli("validate", "microbiome", *files, *CASES, *sites, "--experiments", "quick", "--out", tmp_path / "v.xlsx")
    figures = json.loads(run.out)
    assert {each["site"] for each in figures["comparison"]} == {"Both"}
    assert (figures["verdict"], figures["experiments"]["Logistic regression"][0]["Folds"]) == ("signal", 70)
    book = openpyxl.load_workbook(tmp_path / "v.xlsx")
    assert figures["sentence"].startswith(book.worksheets[0]["A1"].value)
    assert "The paper's tables" in book.sheetnames


def test_its_options_are_refused_for_another_study(cli, files):
    assert "--case is only for the microbiome study" in cli("read", "embryo", files[1], "--case", "x").err
