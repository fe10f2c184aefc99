"""Which columns are taxa, batches, covariates or patients: proved, or asked."""

import numpy as np
import pandas as pd
import pytest

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.microbiome.data.taxa import lineage_of
from reprodesk.engine.microbiome.study import STUDY
from reprodesk.engine.sheets.plan import Plan
from tests.engine.microbiome.cohorts import ABOUT, imported, said, sequenced, sheet

GENERA = ["Blautia", "Dorea", "Rothia", "Sneathia"]
FERRITIN = np.random.default_rng(0).integers(50, 120, 24)


@pytest.fixture
def read(tmp_path):
    def read(*tables, **options):
        paths = [tmp_path / f"{name}.csv" for name in "abc"[: len(tables)]]
        for path, table in zip(paths, tables, strict=True):
            path.write_text(table if isinstance(table, str) else table.to_csv(index=False, lineterminator="\n"))
        return imported(*paths, **options)

    return read


def by_genus():
    return sheet(taxa=4).set_axis([*ABOUT, *GENERA], axis=1)


def question_of(result):
    [question] = [each.question for each in result.reading.problems if each.blocking]
    return question


@pytest.mark.parametrize("place", [4, 8])
def test_plain_counts_are_asked_about_and_a_steady_column_is_proposed_to_be_none(read, place):
    table = by_genus()
    table.insert(place, "Ferritina", FERRITIN)
    assert next(iter(question_of(read(table)).choices)) == "Blautia..Sneathia"
    assert read(table, taxa="Blautia..Sneathia").data.taxa == GENERA
    assert read(table, taxa="Dorea..Rothia").data.taxa == GENERA[1:3]
    assert read(table, taxa="Dorea..Nothing").data is None


@pytest.mark.parametrize("whole", [1, 100, 1e6])
def test_shares_prove_themselves_even_where_a_stray_column_is_within_their_rounding(read, whole):
    table = by_genus()
    table[GENERA] = (whole * table[GENERA].div(table[GENERA].sum(axis=1), axis=0)).round(0 if whole > 100 else 4)
    assert read(table.assign(Ferritina=FERRITIN)).data.taxa == GENERA


def test_the_papers_names_prove_themselves_and_a_measurement_named_like_them_does_not(read):
    table = sequenced(24, taxa=13, reads=600)
    names = [f"{phylum} Genus{letter}" for phylum in ("Actinobacteria", "Firmicutes") for letter in "abcdef"]
    table.columns = [*table.columns[:3], *names, "Verrucomicrobia Akkermansia"]
    assert len(read(table.assign(Ferritina=FERRITIN)).data.taxa) == 13
    assert question_of(read(table.assign(**{"Serum Ferritin": FERRITIN}))).key == "taxa"
    table.insert(8, "Ferritina", FERRITIN)
    assert '"Ferritina"' in said(read(table), blocking=True)


def test_the_taxa_of_the_workspace_need_no_confirming_but_a_new_column_does(read, tmp_path):
    held = read(by_genus(), taxa="Blautia..Sneathia").data

    def beside(table):
        table.to_csv(tmp_path / "new.csv", index=False)
        return STUDY.understand_beside(held, STUDY.read([tmp_path / "new.csv"], Job()), Plan(), Job())

    assert beside(by_genus()[:1]).data.taxa == GENERA
    assert '"Ferritina"' in said(beside(by_genus().assign(Ferritina=FERRITIN)), blocking=True)


def with_donors():
    table = sheet(12, visits=3)
    return table.rename(columns={"patient_id": "Donor"})


@pytest.mark.parametrize("apart", [False, True])
def test_an_unread_column_with_one_diagnosis_in_each_group_is_a_question(read, apart):
    table = with_donors()
    about = ["Donor", "sample_type", "diagnosis"]
    tables = (table.drop(columns=about), table[["sample_id", *about]][::-1]) if apart else (table,)
    key = question_of(read(*tables)).key
    assert len(read(*tables, **{key: "patient_id"}).data.patients) == 12
    assert read(*tables, **{key: "batch"}).data.samples["batch"].nunique() == 12
    assert len(read(*tables, **{key: "ignore"}).data.patients) == 36


def test_a_column_that_may_only_restate_the_diagnosis_is_a_warning(read):
    table = sheet()
    result = read(table.assign(Freezer=table["diagnosis"].map({"yes": "left", "no": "right"})))
    [problem] = [each for each in result.reading.problems if each.warning]
    assert result.data and '"Freezer"' in problem.message and "batch" in problem.question.choices


def test_a_column_that_goes_with_the_patient_or_with_neither_diagnosis_raises_nothing(read):
    table = sheet(12, visits=3)
    result = read(table.assign(Postcode="X" + table["patient_id"], Visit=["a", "b", "c"] * 12))
    assert not [each for each in result.reading.problems if each.question]


def test_batches_and_covariates_are_read_but_an_archives_run_is_not_a_batch(read):
    table = sheet().assign(Run=[f"SRR{row}" for row in range(24)], Plate=["1", "1", "2", "2"] * 6, Hospital="La Fe")
    table = table.assign(Edad=range(20, 44), Smoker=["yes", "yes", "no"] * 8)
    cohort = read(table, columns={"smoker": "covariate"}).data
    assert cohort.flat.iloc[2, 4:8].to_dict() == {"batch": "2", "centre": "la fe", "age": 22, "Smoker": "no"}
    assert read(sheet().assign(Site=["Leeds"] * 9 + ["York"] * 15)).data.samples["centre"].nunique() == 2
    assert [field.name for field in cohort.covariates] == ["age", "Smoker"]
    assert STUDY.from_tables(STUDY.to_tables(cohort)).fingerprint == cohort.fingerprint


@pytest.mark.parametrize(
    "text",
    [
        "d__Bacteria|k__Bacillati|p__Bacillota|c__C|o__O|f__F|g__Lactobacillus",
        "sk__Bacteria;k__;p__Bacillota;c__C;o__O;f__F;g__Lactobacillus",
        "d:Bacteria,p:Bacillota(0.99),c:C,o:O,f:F,g:Lactobacillus",
        "Bacteria;Bacillati;Bacillota;C;O;F;Lactobacillus",
    ],
)
def test_a_kingdom_under_the_domain_shifts_no_rank(text):
    assert lineage_of(text) == ("Bacteria", "Bacillota", "C", "O", "F", "Lactobacillus")


def test_a_long_table_reads_as_the_wide_one_and_a_repeated_row_is_refused(read):
    wide = sheet(4, taxa=3)
    long = wide.melt(ABOUT, var_name="OTU", value_name="Abundance").sample(frac=1, random_state=0)
    assert read(long).data.fingerprint == read(wide).data.fingerprint
    with pytest.raises(Refusal, match="cell A14: this sample already has a row"):
        read(pd.concat([long, long[:1]]))
    with pytest.raises(Refusal, match='cell F3: "lots" is not an abundance'):
        read(long.assign(Abundance=[1, "lots", *range(10)]))
    with pytest.raises(Refusal, match="has two lineages"):
        read(long.assign(Genus=["Dorea", *["Blautia"] * 11]))


def test_a_header_with_no_rows_is_refused(read):
    assert "no sample with any reads" in said(read(sheet()[:0]), blocking=True)


def test_taxon_zero_and_human_reads_are_left_out_and_a_shared_ending_is_no_obstacle(read):
    table = "taxonomy_id,S1_db1.out,S2_db1.out\n1578,900,100\n838,100,900\n0,50,50\n9606,7000,10\n"
    result = read(table, "sample,diagnosis\nS1,yes\nS2,no\n")
    assert result.data.flat.to_numpy()[:, 3:].tolist() == [["yes", 0.1, 0.9], ["no", 0.9, 0.1]]
    assert "human reads" in said(result) and "unassigned reads" in said(result)


def test_a_kit_blank_is_named_and_not_applicable_is_no_control(read):
    table = "#OTU ID,A,B,C,D\nBlautia,900,100,5,600\nDorea,100,900,5,600\n"
    about = "sample,tissue,diagnosis\nA,vagina,polyp\nB,vagina,healthy\nC,NA,NA\nD,vagina,NA: Not Applicable\n"
    result = read(table, about, case="polyp")
    np.testing.assert_equal(result.data.diagnoses, [1, 0, np.nan])
    assert 'neither a sample type nor a diagnosis: "C"' in said(result)
