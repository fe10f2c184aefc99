"""One small cohort, written as each pipeline writes it."""

import csv
import io
import json
import zipfile

import h5py
import numpy as np
import pandas as pd
import pytest
from scipy.sparse import csr_array

from reprodesk.engine.core.errors import Refusal
from tests.engine.microbiome.cohorts import imported, said

IDS = ["101", "102", "103", "104"]
SPECIES = ["Gardnerella vaginalis", "Lactobacillus crispatus", "Lactobacillus iners", "Prevotella bivia"]
GENERA = ["k__Bacteria;p__Actino;c__A;o__A;f__A;g__Gardnerella", "k__Bacteria;p__Firmi;c__B;o__B;f__B;g__Lactobacillus"]
GENERA += [GENERA[1], "k__Bacteria;p__Firmi;c__C;o__C;f__C;g__Prevotella"]
LINEAGES = [f"{genus};s__{name.split()[1]}" for genus, name in zip(GENERA, SPECIES, strict=True)]
COUNTS = pd.DataFrame([[10, 0, 1230, 60], [5, 400, 0, 95], [700, 20, 30, 250], [0, 1, 2, 7]], IDS, SPECIES)
SHARES = COUNTS.div(COUNTS.sum(axis=1), axis=0)
BY_GENUS = SHARES.T.groupby(GENERA).sum().T
METADATA = pd.DataFrame({"sample_id": IDS, "Age": [31, 28, 40, 35], "Rx": [1, 0, 2, 1], "diagnosis": [*"ynyn"]})
ALL = f"{SPECIES[0]}..{SPECIES[-1]}"  # the answer to which columns are taxa
FEATURES = [f"Otu{number}" for number in range(4)]
BY_FEATURE = COUNTS.T.set_axis(FEATURES)


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / name

    return write


@pytest.fixture
def metadata(write):
    return write("metadata.csv", METADATA[::-1].to_csv(index=False))


def assert_is(result, expected):
    assert result.data, said(result)
    assert result.data.samples["sample_id"].tolist() == IDS
    assert result.data.samples["diagnosis"].tolist() == ["yes", "no", "yes", "no"]
    assert result.data.taxa == list(expected)
    np.testing.assert_allclose(result.data.shares, expected, atol=1e-12)


def as_r(table, **options):
    return table.to_csv(index_label=False, quoting=csv.QUOTE_NONNUMERIC, **options)


@pytest.mark.parametrize("turned", [False, True])
@pytest.mark.parametrize(
    "written",
    [
        pytest.param(lambda table: table.to_csv(), id="counts"),
        pytest.param(lambda table: table.replace(0, np.nan).to_csv(sep="\t"), id="blank for zero"),
        pytest.param(lambda table: (table / 7).to_csv(sep=";", decimal=","), id="decimal commas"),
        pytest.param(lambda table: table.map("{:,}".format).to_csv(), id="thousands"),
        pytest.param(lambda table: as_r(table, sep="\t"), id="R with tabs"),
        pytest.param(lambda table: as_r(table, sep=" "), id="R with spaces"),
        pytest.param(lambda table: table.to_csv(index_label="sample_id"), id="a corner that may mislead"),
        pytest.param(lambda table: "Run 7\n\n" + table.to_csv(), id="a title"),
        pytest.param(lambda table: table.assign(Total=table.sum(axis=1)).to_csv(), id="totals"),
    ],
)
def test_plain_names_either_way_round(write, metadata, written, turned):
    assert_is(imported(write("taxa.txt", written(COUNTS.T if turned else COUNTS)), metadata, taxa=ALL), SHARES)


def test_the_metadata_decides_the_side_when_the_names_say_nothing(write, metadata):
    table = write("taxa.csv", COUNTS.set_axis([*"abcd"], axis=1).T.to_csv())
    assert_is(imported(table, metadata, taxa="a..d"), SHARES.set_axis([*"abcd"], axis=1))
    assert "whether its rows or its columns are the taxa" in said(imported(table), blocking=True)
    assert imported(table, **{"taxa-in": "rows"}).data.taxa == [*"abcd"]


def test_metadata_as_r_writes_it_with_respelled_ids(write):
    metadata = write("m.txt", as_r(METADATA.set_index("sample_id")[["diagnosis"]], sep="\t"))
    result = imported(write("taxa.tsv", as_r(COUNTS.T.add_prefix("X"), sep="\t")), metadata, taxa=ALL)
    assert_is(result, SHARES)
    assert "X101 → 101" in said(result)


@pytest.mark.parametrize("values", [COUNTS, SHARES, 100 * SHARES], ids=["counts", "fractions", "percent"])
@pytest.mark.parametrize("turned", [False, True])
def test_numbers_beside_the_taxa_are_not_taxa(write, values, turned):
    table = pd.concat([METADATA.set_index("sample_id"), values], axis=1).assign(
        Unassigned=0, Lesions=3, pH=4.5, CA19=12
    )
    answers = {"taxa": ALL} if values is COUNTS else {}
    result = imported(write("all.csv", (table.T if turned else table).to_csv(index_label="sample_id")), **answers)
    assert_is(result, SHARES)
    assert all(f'"{name}"' in said(result) for name in ("Rx", "Lesions", "pH", "CA19", "Unassigned"))


def test_a_latin_sounding_column_that_breaks_the_total_is_not_a_taxon(write):
    table = SHARES.assign(diagnosis=[*"ynyn"], Anaemia=[1, 0, 0, 1])
    assert_is(imported(write("all.csv", table.to_csv(index_label="sample_id"))), SHARES)


def test_qiime_feature_table_with_a_taxonomy_file(write, metadata):
    features = pd.concat([BY_FEATURE, pd.DataFrame([[9] * 4], ["Otu9"], IDS)])
    table = write("t.tsv", "# Constructed from biom file\n" + features.to_csv(sep="\t", index_label="#OTU ID"))
    lineages = [each.replace(";", "; ") for each in (*LINEAGES, "Unassigned")]
    rows = pd.DataFrame({"Feature ID": features.index, "Taxon": lineages, "Confidence": 0.9})
    taxonomy = write("taxonomy.tsv", rows.to_csv(sep="\t", index=False))
    assert_is(imported(table, taxonomy, metadata, rank="genus"), BY_GENUS)
    named = [f"{name} #{code}" for name, code in zip(SPECIES, FEATURES, strict=True)]
    assert_is(imported(table, taxonomy, metadata), SHARES.set_axis(named, axis=1))


def test_a_column_for_each_rank(write, metadata):
    ranks = ["Kingdom", "Phylum", "Class", "Order", "Family", "Genus"]
    levels = pd.DataFrame([[part[3:] for part in each.split(";")] for each in GENERA], FEATURES, ranks)
    assert_is(imported(write("t.csv", BY_FEATURE.join(levels).to_csv()), metadata, rank="genus"), BY_GENUS)
    apart = write("t.csv", BY_FEATURE.T.to_csv()), write("taxonomy.csv", levels.to_csv())
    assert_is(imported(*apart, metadata, rank="genus"), BY_GENUS)


def test_mothur_asks_which_cut_off(write, metadata):
    table = BY_FEATURE.T.rename_axis("Group").reset_index()
    table.insert(1, "numOtus", 4)
    cuts = pd.concat({"0.03": table, "0.05": table.assign(Otu0=1)}, names=["label"]).droplevel(1)
    lineages = ["".join(f"{part[3:]}(100);" for part in each.split(";")) for each in GENERA]
    rows = pd.DataFrame({"OTU": FEATURES, "Size": 9, "Taxonomy": lineages})
    files = write("a.shared", cuts.to_csv(sep="\t")), write("a.cons.taxonomy", rows.to_csv(sep="\t", index=False))
    assert "several cut-offs" in said(imported(*files, metadata), blocking=True)
    assert_is(imported(*files, metadata, label="0.03", rank="genus"), BY_GENUS)


def stacked():
    by_lineage = (100 * SHARES).T
    ranks = [by_lineage.groupby(["|".join(each.split(";")[:n]) for each in LINEAGES]).sum() for n in range(1, 8)]
    return pd.concat([pd.DataFrame([[30.0] * 4], ["UNKNOWN"], IDS), *ranks])


@pytest.mark.parametrize("separator", "|;")
def test_metaphlan_ranks_are_never_summed(write, metadata, separator):
    table = stacked().rename(lambda name: name.replace("|", separator))
    table.insert(0, "NCBI_tax_id", 2)
    path = write("merged.txt", "#mpa_v30\n" + table.to_csv(sep="\t", index_label="clade_name"))
    assert_is(imported(path, metadata), SHARES.set_axis(LINEAGES, axis=1))
    assert_is(imported(path, metadata, rank="genus"), BY_GENUS)


def test_metaphlan_profiles_one_a_file(write, metadata):
    head = "#mpa_v30\n#SampleID\tMetaphlan_Analysis\n#clade_name\tNCBI_tax_id\trelative_abundance\tadditional_species\n"
    profiles = [
        write(f"{sample}_profile.txt", head + "".join(f"{name}\t2\t{it}\t\n" for name, it in values.items() if it))
        for sample, values in stacked().items()
    ]
    assert_is(imported(*profiles, metadata), SHARES.set_axis(LINEAGES, axis=1))


def test_a_family_beside_its_genus_is_not_a_stacked_rank(write, metadata):
    names = ["k__Bacteria;p__A", "k__Bacteria;p__A;c__B", "k__Bacteria;p__A;c__C", "k__Bacteria;p__D"]
    table = write("t.tsv", COUNTS.T.set_axis(names).to_csv(sep="\t"))
    assert_is(imported(table, metadata), SHARES.set_axis(names, axis=1))


def hdf5_biom():
    content, counts = io.BytesIO(), csr_array(BY_FEATURE.to_numpy(float))
    with h5py.File(content, "w") as file:
        file["observation/ids"], file["sample/ids"] = FEATURES, IDS
        file["observation/metadata/taxonomy"] = [each.split(";") for each in LINEAGES]
        file["sample/metadata/diagnosis"] = [*"ynyn"]
        for part in ("data", "indices", "indptr"):
            file[f"observation/matrix/{part}"] = getattr(counts, part)
    return content.getvalue()


def artifact(member, content):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(f"0a1b/data/{member}", content)
    return packed.getvalue()


@pytest.mark.parametrize("kind", ["sparse", "dense"])
def test_json_biom(write, metadata, kind):
    dense = BY_FEATURE.to_numpy().tolist()
    sparse = [[row, column, value] for row, each in enumerate(dense) for column, value in enumerate(each) if value]
    rows = [{"id": f, "metadata": {"taxonomy": each.split(";")}} for f, each in zip(FEATURES, LINEAGES, strict=True)]
    columns = [{"id": sample, "metadata": None} for sample in IDS]
    table = {"matrix_type": kind, "rows": rows, "columns": columns, "data": sparse if kind == "sparse" else dense}
    assert_is(imported(write("t.biom", json.dumps(table)), metadata, rank="genus"), BY_GENUS)


def test_hdf5_biom_with_its_own_metadata_bare_or_in_an_artifact(write):
    assert_is(imported(write("t.biom", hdf5_biom()), rank="genus"), BY_GENUS)
    assert_is(imported(write("t.qza", artifact("feature-table.biom", hdf5_biom())), rank="genus"), BY_GENUS)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("t.biom", lambda: hdf5_biom()[:3000], "damaged"),
        ("t.biom", lambda: '{"rows": [', "damaged"),
        ("t.biom", lambda: "[1, 2]", "damaged"),
        ("t.qza", lambda: "not a zip", "damaged"),
        ("t.qza", lambda: artifact("tree.nwk", "(a,b);"), "neither a feature table nor a taxonomy"),
        ("t.qza", lambda: artifact("taxonomy.tsv", bytes(30_000_000)), "unpacks to"),
        ("t.tsv", lambda: "", "is empty"),
        ("t.fastq", lambda: "@read", ".biom"),
    ],
)
def test_unreadable_files_are_refused_with_the_cause(write, name, content, cause):
    with pytest.raises(Refusal, match=cause):
        imported(write(name, content()))


def test_an_hdf5_array_far_larger_than_its_file_is_refused(write):
    content = io.BytesIO()
    with h5py.File(content, "w") as file:
        file.create_dataset("observation/ids", (10**10,), "S8", chunks=(1000,))
    with pytest.raises(Refusal, match="out of all proportion"):
        imported(write("t.biom", content.getvalue()))


def test_public_files_agree_with_pandas(shared):
    folder = shared / "data/microbiome-formats"
    counts = pd.read_csv(folder / "qiime2-export/feature-table.tsv", sep="\t", skiprows=1, index_col=0)
    lineages = pd.read_csv(folder / "qiime2-export/taxonomy.tsv", sep="\t", index_col=0)["Taxon"]
    counts = counts[lineages[counts.index] != "Unassigned"]
    cohort = imported(*folder.glob("qiime2-export/*.tsv")).data
    found = pd.DataFrame(cohort.shares.T, [name.split("#")[1] for name in cohort.taxa], cohort.samples["sample_id"])
    np.testing.assert_allclose(found.loc[counts.index, counts.columns], counts / counts.sum())
    assert cohort.patients == ["subject-1", "subject-2"]

    profile = pd.read_csv(folder / "metaphlan/version-2.txt", sep="\t", skiprows=[1], index_col=0)
    species = profile[profile.index.str.contains(r"\|s__[^|]+$")].rename(lambda name: name.replace("|", ";"))
    cohort = imported(folder / "metaphlan/version-2.txt").data
    expected = (species / species.sum()).loc[cohort.taxa, cohort.samples["sample_id"]]
    np.testing.assert_allclose(cohort.shares.T, expected)


@pytest.mark.parametrize(
    ("pattern", "shape"),
    [
        ("microbiome-formats/metaphlan/version-3.txt", (6, 16)),
        ("microbiome-formats/qiime2-export/level-6.csv", (57, 127)),
        ("microbiome-formats/qiime2-artifacts/[ts]a*", (34, 769)),
        ("microbiome-formats/qiime2-artifacts/[AM]*", (27, 151)),
        ("ravel/*", (394, 305)),
        ("baxter/*", (490, 335)),
        ("digiulio/*", (678, 172)),
    ],
)
def test_public_files_import(shared, pattern, shape):
    assert imported(*sorted((shared / "data").glob(pattern))).data.shares.shape == shape


def test_brackens_combined_table_and_its_files_of_one_sample(write, metadata):
    about = {"taxonomy_id": range(4), "taxonomy_lvl": "S"}
    both = {
        f"{each}.bracken_{kind}": table.loc[each] for each in IDS for kind, table in (("num", COUNTS), ("frac", SHARES))
    }
    combined = pd.DataFrame(about | both, SPECIES).rename_axis("name").to_csv(sep="\t")
    assert_is(imported(write("all.tsv", combined), metadata), SHARES)
    paths = []
    for each in IDS:
        reads = {"kraken_assigned_reads": 1, "added_reads": 2, "new_est_reads": COUNTS.loc[each]}
        table = pd.DataFrame(about | reads | {"fraction_total_reads": SHARES.loc[each]}, SPECIES)
        paths.append(write(f"{each}.bracken.tsv", table.rename_axis("name").to_csv(sep="\t")))
    assert_is(imported(*paths, metadata), SHARES)


def test_dada2s_names_of_files_match_the_samples(write, metadata):
    table = write("seqtab.csv", COUNTS.rename(lambda each: f"{each}_F_filt.fastq.gz").to_csv())
    assert_is(imported(table, metadata, taxa=ALL), SHARES)


def test_lineages_that_r_wrote_unquoted_between_spaces(write, metadata):
    assert_is(imported(write("genera.txt", BY_GENUS.T.to_csv(sep=" ", index_label=False)), metadata), BY_GENUS)
