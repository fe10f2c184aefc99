"""The fields of a sample, and the words of this study."""

from functools import cache

from reprodesk.engine.core.fields import Field, Kind, Role, Schema
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.resources import read_toml
from reprodesk.engine.core.text import fold
from reprodesk.engine.sheets.headers import header_key

YES = "yes"
NO = "no"
SAMPLE = "sample"
TAXON = "taxon"
COVARIATE = "covariate"
ALWAYS_THERE = ("sample_id", "patient_id", "sample_type", "diagnosis")
BATCHES = ("batch", "centre")
WORDS = read_toml("microbiome-words.toml")
SITES = {fold(word): site for site, words in WORDS["sites"].items() for word in (site, *words)}


@cache
def keys_of(vocabulary: str) -> frozenset[str]:
    return frozenset(map(header_key, WORDS[vocabulary]))


def spell_site(text: str) -> str:
    word = fold(text).rstrip(".,;") or text
    return SITES.get(word.replace("_", " "), word)


_COVARIATE_NOTE = tr("A covariate: the evidence says whether the microbiome adds anything to it.")
FIELDS = {
    field.name: field
    for field in (
        Field("sample_id", tr("Sample ID"), Kind.ID, SAMPLE, Role.IDENTITY, note=tr("Links abundances to metadata.")),
        Field(
            "patient_id",
            tr("Patient ID"),
            Kind.ID,
            SAMPLE,
            Role.IDENTITY,
            note=tr("Without it, a sample is a patient."),
        ),
        Field(
            "sample_type",
            tr("Sample type"),
            Kind.CATEGORY,
            SAMPLE,
            Role.USE,
            spell=spell_site,
            note=tr("The body site."),
        ),
        Field(
            "diagnosis",
            tr("Diagnosis"),
            Kind.CHOICE,
            SAMPLE,
            Role.OUTCOME,
            vocabulary="yes_no",
            note=tr("Yes for a case and no for a control. Blank for a patient who is only to be scored."),
        ),
        Field(
            "batch",
            tr("Batch"),
            Kind.CATEGORY,
            SAMPLE,
            Role.USE,
            note=tr("The sequencing run, plate or kit. Cases are compared only with controls of the same one."),
        ),
        Field("centre", tr("Centre"), Kind.CATEGORY, SAMPLE, Role.USE, note=tr("The clinic. It counts as a batch.")),
        Field("age", tr("Age"), Kind.NUMBER, SAMPLE, low=0, note=_COVARIATE_NOTE),
        Field("bmi", tr("BMI"), Kind.NUMBER, SAMPLE, low=0, note=_COVARIATE_NOTE),
    )
}
SCHEMA = Schema("microbiome", FIELDS, {TAXON: SAMPLE, COVARIATE: SAMPLE})


def taxon_field(name: str, label: str) -> Field:
    return Field(name, label, Kind.NUMBER, SAMPLE, low=0, note=name if name != label else "")
