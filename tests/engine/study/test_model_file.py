"""A model file that was edited is refused."""

import io
import json
import zipfile

import numpy as np
import pytest

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.studies import NAMES, study_named
from scripts.write_format_fixture import FORMATS


def parts_of(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return json.loads(archive.read("manifest.json")), dict(np.load(io.BytesIO(archive.read("arrays.npz"))))


def packed(manifest, arrays):
    numbers = io.BytesIO()
    np.savez_compressed(numbers, **arrays)
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr("manifest.json", json.dumps(manifest))
        archive.writestr("arrays.npz", numbers.getvalue())
    return content.getvalue()


def former(study, number=2):
    return (FORMATS / str(number) / f"{study}.rdmodel").read_bytes()


def todays(study):
    return study_named(study).load_model(former(study), "a").to_bytes()


def is_refused(study, manifest, arrays):
    try:
        study_named(study).load_model(packed(manifest, arrays), "a")
    except Refusal as refusal:
        return "is damaged" in str(refusal)
    return False


@pytest.mark.parametrize("study", NAMES)
def test_the_least_change_to_any_array_is_refused_even_under_an_earlier_format_number(study):
    manifest, arrays = parts_of(todays(study))
    assert not is_refused(study, manifest, arrays)
    for name, values in arrays.items():
        changed = np.nextafter(values, np.inf, dtype=values.dtype) if values.dtype.kind == "f" else ~values
        for number in (manifest["format"], 2):
            assert is_refused(study, manifest | {"format": number}, arrays | {name: changed}), name


@pytest.mark.parametrize("study", NAMES)
def test_an_edited_manifest_is_refused(study):
    manifest, arrays = parts_of(todays(study))
    for edited in (
        manifest | {"card": manifest["card"] | {"simulated": False}},
        manifest | {"verdict": None},
        manifest | {"format": 2},
        {key: each for key, each in manifest.items() if key != "checksum"},
    ):
        assert is_refused(study, edited, arrays)


def lopsided(values):
    return values + np.triu(np.abs(values), 1) / 2


@pytest.mark.parametrize("number", [1, 2])
@pytest.mark.parametrize(
    ("study", "name", "change"),
    [
        ("embryo", "covariance", np.negative),
        ("embryo", "covariance", np.zeros_like),
        ("embryo", "covariance", lopsided),
        ("embryo", "covariance", lambda values: values[1:, 1:]),
        ("embryo", "covariance", lambda values: values * np.nan),
        ("embryo", "embryo_gaps", lambda values: values[1:]),
        ("embryo", "cycle_gaps", lambda values: values - 1),
        ("embryo", "viability.training_fill", lambda values: values + 1),
        ("embryo", "receptivity.reference", lambda values: values * np.nan),
        ("scan", "regression.covariance", np.negative),
        ("scan", "typical.covariance", lopsided),
        ("scan", "typical.weights", lambda values: values * 2),
        ("microbiome", "0.background", lambda values: values + np.inf),
    ],
)
def test_a_file_with_no_checksum_is_refused_if_no_training_could_have_given_it(number, study, name, change):
    manifest, arrays = parts_of(former(study, number))
    assert not is_refused(study, manifest, arrays)
    assert is_refused(study, manifest, arrays | {name: change(arrays[name])})
