"""What is wrong with a file is named, and what is changed is said."""

import json

import numpy as np
import openpyxl
import pytest

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.microbiome.data.taxa import align, labels
from reprodesk.engine.microbiome.records.updating import updated, without_patient
from reprodesk.engine.microbiome.study import STUDY
from reprodesk.engine.sheets import grids
from tests.engine.microbiome.cohorts import ABOUT, cohort_of, imported, said, sheet

PAPER = """PatientID,SampleType,IsEndometriosis,Firmicutes Lactobacillus,Actinobacteria Gardnerella,TM7 F16
P1,Vaginal,True,90,10,
P1,EB,,50,50,0
P2,vagina,False,20,60,20
"""
COUNTS = "#OTU ID\tA\tB\tC\nLactobacillus iners\t5\t1\t3\nPrevotella bivia\t5\t3\t1\n"


@pytest.fixture
def read(tmp_path):
    def read(*texts, **options):
        paths = [tmp_path / f"{name}.txt" for name in "abc"[: len(texts)]]
        for path, text in zip(paths, texts, strict=True):
            path.write_text(text)
        return imported(*paths, **options)

    return read


def test_the_papers_sheet(read):
    assert read(PAPER).data.flat.to_numpy().tolist() == [
        ["P1 EB", "P1", "EB", "yes", 0.5, 0.5, 0],
        ["P1 Vaginal", "P1", "Vaginal", "yes", 0.1, 0.9, 0],
        ["P2 Vaginal", "P2", "Vaginal", "no", 0.6, 0.2, 0.2],
    ]


@pytest.mark.parametrize(
    ("texts", "message"),
    [
        ([PAPER.replace("60", "-60")], 'cell E4: Actinobacteria Gardnerella "-60" is negative'),
        ([PAPER.replace("60", "lots")], 'cell E4: Actinobacteria Gardnerella "lots" is not a number'),
        ([PAPER.replace("60", "inf")], "cell E4"),
        ([PAPER.replace("60", "60%")], "has no % sign"),
        ([COUNTS.replace("\t3\t1", "\t-3\t1")], 'cell C3: Prevotella bivia "-3" is negative'),
        (["A\tB\ttaxon\n-5\t1\tSneathia\n5\t3\tPrevotella\n"], 'cell A2: Sneathia "-5" is negative'),
        ([COUNTS.replace("\t3\t1", "\t3")], "row 3 does not have as many cells"),
        ([COUNTS.replace("5", "5.123")], "could be in thousands or decimals"),
        ([PAPER.replace("EB,", "EB,False")], 'patient "P1" has two diagnoses'),
        ([PAPER.replace("P2", "p1")], "may be one patient"),
        ([PAPER.replace("P2", "")], "cell A4: there is no patient id"),
        ([PAPER.replace("EB", "")], "cell B3: there is no sample type"),
        ([PAPER.replace("False", "polyps")], '"polyps" is neither yes nor no'),
        ([COUNTS.replace("\tC", "\tA")], 'the sample "A" is there 2 times'),
        ([COUNTS, "sample,diagnosis\nX,yes\nY,no\n"], 'No ID in b.txt ("X" and "Y") matches'),
        ([COUNTS, "sample,diagnosis\nA,yes\nA,no\n"], '"A" has more than one diagnosis'),
        ([COUNTS, "sample,diagnosis\nA,yes\n", "sample,diagnosis\nA,no\n"], 'is "yes" here, but "no" in c.txt'),
        ([COUNTS, "Feature ID\tTaxon\nOtu1\tk__Bacteria\n"], "No feature of b.txt is in the abundances"),
        (["sample,diagnosis,Age\nA,yes,31\n"], "No table of abundances"),
    ],
)
def test_what_cannot_be_read_blocks_and_is_named(read, texts, message):
    result = read(*texts)
    assert result.data is None
    assert message in said(result, blocking=True)


def test_an_empty_sample_is_named_and_left_out(read):
    result = read(PAPER.replace("50,50,0", "0,,0"))
    assert len(result.data.samples) == 2
    assert '(empty): "P1 EB"' in said(result)


def test_a_sample_that_falls_short_of_the_others_total_is_named(read):
    result = read(PAPER.replace("20,60,20", "20,NA,20"))
    assert 'cell E4: Actinobacteria Gardnerella "NA" was read as zero' in said(result)
    assert "cell A4 (of 1 such sample): the sample adds up to 40 where most add up to 100" in said(result)


def test_the_taxa_may_be_named_in_the_last_column(read):
    last = "A\tB\tC\ttaxon\n5\t1\t3\tLactobacillus iners\n5\t3\t1\tPrevotella bivia\n"
    assert read(last).data.fingerprint == read(COUNTS).data.fingerprint


def test_metadata_with_more_numbers_than_there_are_taxa_is_still_metadata(read):
    cohort = read(
        "sample,t1,t2\nA,1,3\nB,2,2\n", "sample,diagnosis,u,v,w\nA,yes,1,2,3\nB,no,4,5,6\n", taxa="t1..t2"
    ).data
    assert cohort.taxa == ["t1", "t2"]


def test_unmatched_ids_are_named_on_both_sides(read):
    result = read(COUNTS, "sample,diagnosis\nA,yes\nB,no\nZ,no\n")
    np.testing.assert_array_equal(result.data.diagnoses, [1, 0, np.nan])
    assert 'no abundances: "Z"' in said(result)
    assert 'not in b.txt, and kept: "C"' in said(result)

    result = read(COUNTS, "sample,patient,diagnosis\nA,P1,yes\nB,P1,yes\n")
    assert result.data.patients == ["P1"]
    assert 'not in the metadata: "C"' in said(result)


def test_diagnoses_may_come_by_patient_in_a_third_file(read):
    result = read(COUNTS, "patient,diagnosis\nP1,yes\nP2,no\n", "sample,patient\nA,P1\nB,P2\nC,P1\n")
    assert result.data.samples["diagnosis"].tolist() == ["yes", "no", "yes"]


def test_named_cases_make_the_rest_controls_but_not_the_unknown(read):
    metadata = "sample,diagnosis\nA,Stage II\nB,1\nC,NA\n"
    cohort = read(COUNTS, metadata, case=json.dumps(["stage ii"])).data
    np.testing.assert_array_equal(cohort.diagnoses, [1, 0, np.nan])
    assert cohort.condition == "diagnosis = Stage II"
    assert 'no diagnosis is "Stage 2"' in said(read(COUNTS, metadata, case='["Stage 2"]'), blocking=True)


def test_a_site_column_is_a_body_site_only_if_it_names_one(read):
    assert read(COUNTS, "sample,Site\nA,stool\nB,Oral\nC,skin\n").data.sites == ["Fecal", "Oral", "skin"]
    assert read(COUNTS, "sample,Site\nA,Toronto\nB,Leeds\nC,Leeds\n").data.sites == ["All samples"]


def test_the_user_can_overrule_what_is_a_taxon(read):
    cohort = read(
        PAPER.replace("TM7 F16", "Depth"), columns={"depth": "taxon", "firmicuteslactobacillus": "ignore"}
    ).data
    assert cohort.taxa == ["Actinobacteria Gardnerella", "Depth"]


def test_plain_names_cannot_be_summed_to_a_rank(read):
    assert "have no lineage" in said(read(COUNTS, rank="genus"), blocking=True)


def test_measurements_past_the_pool_read_the_same(read, monkeypatch):
    table = sheet()
    text = table.assign(**{"Taxon 1": table["Taxon 1"] / 7}).to_csv(index=False, sep=";", decimal=",")
    pooled = read(text).data
    monkeypatch.setattr(grids, "_MOST_POOLED", 5)
    assert read(text).data.fingerprint == pooled.fingerprint


def test_the_template_imports_once_filled_in(tmp_path):
    STUDY.write_template(tmp_path / "t.xlsx", Job())
    book = openpyxl.load_workbook(tmp_path / "t.xlsx")
    book["Samples"].append(["S1", "P1", "Oral", "yes", "R1", None, 31, None, 10, 20, 30, 40])
    book.save(tmp_path / "t.xlsx")
    assert imported(tmp_path / "t.xlsx").data.flat.iloc[0].tolist() == [
        "S1",
        "P1",
        "Oral",
        "yes",
        "r1",
        31,
        0.2,
        0.1,
        0.3,
        0.4,
    ]


def test_names_align_across_spellings_but_never_across_runs():
    known = ["k__Bacteria;p__Firmicutes;g__Blautia", "Dorea #Otu1", "Eubacterium", "[Eubacterium]", "Prevotella bivia"]
    names = ["k__Bacteria;p__Bacillota;g__Blautia", "Otu1", "[Eubacterium]", "prevotella_bivia", "Sneathia"]
    assert align(names, known).tolist() == [0, 1, 3, 4, -1]
    assert align(["Rothia #Otu1"], known).tolist() == [-1]


def test_an_update_replaces_samples_by_id_and_equals_one_import_of_everything():
    table = sheet(6)
    newer = table.assign(Sneathia=[0, 0, 0, 9, 9, 9])
    merged, (changes,) = updated(cohort_of(table[:4]), cohort_of(newer[2:]))
    assert merged.fingerprint == cohort_of(newer).fingerprint
    assert (changes.added, changes.changed, changes.same, changes.absent) == (2, 1, 1, 2)
    assert STUDY.from_tables(STUDY.to_tables(merged)).fingerprint == merged.fingerprint


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda table: cohort_of(table.assign(sample_id=table["sample_id"] + "b", diagnosis="no")), "two diagnoses"),
        (lambda table: cohort_of(table.assign(sample_id="0" + table["sample_id"])), "leading zeros"),
        (lambda table: cohort_of(table, rank="genus"), "Choose the same"),
        (lambda table: cohort_of(table, simulated=True), "simulated"),
        (lambda table: cohort_of(table.rename(columns=lambda name: name.replace("Taxon", "ASV"))), "another pipeline"),
    ],
)
def test_an_update_that_would_mislead_is_refused(change, cause):
    with pytest.raises(Refusal, match=cause):
        updated(cohort_of(sheet(4)), change(sheet(4)))


def test_erasing_a_patient_takes_the_taxa_that_only_she_had():
    table = sheet(3, ("EB", "EF")).assign(Sneathia=[4, 0, 0, 0, 0, 0])
    rest, erased = without_patient(cohort_of(table), "P0")
    assert (erased, rest.fingerprint) == ("2 samples", cohort_of(table[2:].drop(columns="Sneathia")).fingerprint)


@pytest.mark.parametrize("header", [",17", '"","17"', "17", "Results\nSpecies,17"])
@pytest.mark.parametrize("first", ["Lactobacillus iners", "k__Bacteria;p__Firmicutes", "OTU_1"])
def test_a_table_of_one_sample_keeps_its_first_taxon(read, header, first):
    answers = {"taxa": f"{first}..Sneathia amnii"}
    cohort = read(f"{header}\n{first},500\nPrevotella bivia,300\nSneathia amnii,200\n", **answers).data
    assert (cohort.patients, cohort.shares.tolist()) == (["17"], [[0.5, 0.3, 0.2]])


def test_abundances_are_not_taken_for_a_missing_header(read):
    body = "Lactobacillus iners,500\nPrevotella bivia,300\nSneathia amnii,200\n"
    with pytest.raises(Refusal, match="Add a first row that names the samples"):
        read(body)
    for corner in ("Phylum", "Microbiota", "Bacterial taxa"):
        assert read(f"{corner},17\n{body}", taxa="Lactobacillus iners..Sneathia amnii").data.patients == ["17"]


def test_a_sample_of_a_few_reads_is_named_but_percentages_are_not(read):
    shallow = COUNTS.replace("\t5\t1", "\t5000\t1000")
    assert 'fewer than 500 reads, too few to learn from or to score: "C" (4).' in said(read(shallow))
    assert "fewer than" not in said(read(PAPER))


def test_unknown_taxa_are_unassigned_reads(read):
    assert len(read(COUNTS + "Unknown taxa\t1\t1\t1\n").data.taxa) == 2


def test_new_patients_can_join_a_sheet_with_repeat_samples_and_no_sample_id(read):
    old = read(PAPER + "P2,vagina,False,30,50,20\n").data
    both, _ = updated(old, read(PAPER.replace("P1", "P3").replace("P2", "P4")).data)
    assert (both.patients, len(both.samples)) == (["P1", "P2", "P3", "P4"], 7)
    with pytest.raises(Refusal, match="without a Sample ID"):
        updated(both, read(PAPER).data)


GENERA = ["Lactobacillus", "Gardnerella", "Prevotella", "Sneathia"]


def by_genus(patients=12):
    table = sheet(patients, taxa=len(GENERA))
    return table.set_axis([*ABOUT, *GENERA], axis=1)


def test_a_sample_that_is_mostly_na_is_still_a_sample(read):
    text = "#OTU ID\tA\tB\nLactobacillus\t5\tNA\nPrevotella\tNA\tNA\nSneathia\t-\t7\n"
    assert read(text).data.shares.tolist() == [[1, 0], [0, 1]]


def test_ranks_stacked_under_plain_names_are_refused(read):
    text = "taxon\tA\tB\nBacteria\t9\t8\nFirmicutes\t9\t8\nLactobacillus\t5\t1\nVeillonella\t4\t7\n"
    assert "counts them again at every rank" in said(read(text), blocking=True)


def test_a_file_a_site_names_the_sites(tmp_path):
    for site in ("vaginal", "heces"):
        by_genus().drop(columns=["sample_id", "sample_type"]).to_csv(tmp_path / f"{site}_2024.csv", index=False)
    assert imported(*tmp_path.iterdir(), taxa="Lactobacillus..Sneathia").data.sites == ["Fecal", "Vaginal"]


def test_an_archives_words_for_missing_are_not_controls(read):
    table = by_genus(4).assign(diagnosis=["Endometriosis", "Healthy", "missing: not provided", "Endometriosis III"])
    result = read(table.to_csv(index=False), case="Endometriosis", taxa="Lactobacillus..Sneathia")
    np.testing.assert_equal(result.data.diagnoses, [1, 0, np.nan, 0])
    assert '"Endometriosis III" read as a control' in said(result)


def test_a_negative_control_is_left_out_by_name(read):
    result = read(COUNTS, "sample,patient,diagnosis\nA,P1,yes\nB,P2,no\nC,,\n")
    assert result.data.patients == ["P1", "P2"]
    assert 'neither a patient nor a diagnosis: "C"' in said(result)


def test_new_patients_with_old_ids_do_not_replace_diagnosed_samples():
    with pytest.raises(Refusal, match="give them IDs of their own"):
        updated(cohort_of(sheet()), cohort_of(sheet(2, seed=1).assign(diagnosis=None)))


def test_a_row_of_groups_above_the_samples(read):
    text = "Group,Endometriosis,Control\nSample,A,B\nLactobacillus,1,3\nPrevotella,3,1\n"
    data = read(text, columns={"group": "diagnosis"}, case="Endometriosis", taxa="Lactobacillus..Prevotella").data
    assert (data.patients, data.diagnoses.tolist(), data.shares[:, 0].tolist()) == (["A", "B"], [1, 0], [0.25, 0.75])


def test_a_kraken_report_is_refused(read):
    with pytest.raises(Refusal, match="Kraken report"):
        read(" 10.00\t10\t10\tU\t0\tunclassified\n 90.00\t90\t0\tR\t1\troot\n")


def test_a_covariate_that_contradicts_itself_or_changes_its_kind_is_named(tmp_path):
    def read(table):
        table.to_csv(tmp_path / "samples.csv", index=False)
        return imported(tmp_path / "samples.csv", columns={"stage": "covariate"}).data

    with pytest.raises(Refusal, match='"stage" is not the same kind'):
        updated(read(sheet(2).assign(stage=[1.5, 3])), read(sheet(2).assign(stage=["low", "high"])))
    (tmp_path / "about.csv").write_text("patient_id,age\nP0,30\nP0,31\nP1,40\n")
    result = imported(tmp_path / "samples.csv", tmp_path / "about.csv")
    assert '"P0" has more than one age: "30" and "31"' in said(result, blocking=True)


def test_names_of_any_length_are_read():
    """Each would take minutes, or fail, if a pattern were tried again from every character."""
    sequence = "ACGT" * 50_000
    names = [sequence, "k__A" + "." * 200_000, "#a" * 100_000 + " b", "D_" + "1" * 5000 + "__A", "Dorea #" + sequence]
    assert labels(names) == [sequence, names[1][3:], names[2], names[3], "Dorea #ACGTACGTAC"]
