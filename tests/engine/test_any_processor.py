"""The same data and seed give the same answers on every processor.

numpy's default sort leaves ties in an order that depends on the vector instructions at hand, and the last bit of a
matrix product depends on them too. Neither may decide anything.
"""

import ast
import json
import os
import platform
import subprocess
import sys
from contextlib import redirect_stdout
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import reprodesk
from reprodesk.cli import main
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.embryo.data.demo import simulated_lab
from reprodesk.engine.learners.tuned_boosting import Search, tune
from reprodesk.engine.scan.data.demo import simulated_unit
from reprodesk.engine.scan.model import training
from reprodesk.engine.studies import study_named
from reprodesk.engine.study import model_file
from tests.engine.microbiome.cohorts import with_signal

PACKAGE = Path(reprodesk.__file__).parent
CASES = [("embryo", "anchored"), ("scan", "auto"), ("microbiome", "auto"), ("microbiome", "logistic")]
SMALLER_DEMOS = {"embryo": lambda: simulated_lab(200), "scan": lambda: simulated_unit(300, seed=5)}
COMMANDS = {"embryo": "rank", "scan": "predict", "microbiome": "predict"}
TOLERANCES = {"logistic": 1e-3}  # on ppm, rounding itself limits how closely the best fit can be found
SORTS = {"argsort", "sort_values", "sort_index"}  # np.lexsort, np.unique and value_counts keep ties in order
NEVER_STABLE = {"argpartition", "nsmallest", "nlargest"}


def tuned_settings():
    """From searches that are long enough to learn from their own trials, on a table small enough to be quick."""
    rng = np.random.default_rng(0)
    design = rng.normal(size=(100, 2))
    positive = design[:, 0] + rng.normal(size=100) > 0
    return [tune(design, positive, np.arange(100) % 2, seed, Search(30, False), Job()).parameters for seed in (0, 1)]


def train_and_predict(folder):
    """What each subprocess runs."""
    (folder / "settings.json").write_text(json.dumps(tuned_settings()))
    training.SEARCH = Search(trials=2)
    training.DRAWS = 3
    for name, method in CASES:
        study = study_named(name)
        data = SMALLER_DEMOS.get(name, study.demo)()
        model = study.train(data, Job(), method, 0, {})
        if name == "microbiome":
            model = with_signal(model)
        model_path, data_path = folder / f"{name}-{method}.rdmodel", folder / f"{name}.csv"
        model_path.write_bytes(model.to_bytes())
        data.flat.to_csv(data_path, index=False)
        with (folder / f"{name}-{method}.csv").open("w", encoding="utf-8") as answers, redirect_stdout(answers):
            assert main([COMMANDS[name], str(model_path), str(data_path)]) == 0


def without_vector_paths():
    """The variables that make numpy and OpenBLAS work as on the oldest processor of this kind."""
    optional = np.show_config(mode="dicts")["SIMD Extensions"].get("found", [])
    variables = {"NPY_DISABLE_CPU_FEATURES": " ".join(optional)}
    if platform.machine().lower() in ("x86_64", "amd64"):
        variables["OPENBLAS_CORETYPE"] = "Nehalem"
    return variables


@pytest.fixture(scope="module")
def folders(tmp_path_factory):
    """Of the answers with the vector paths on, and with them off."""
    found = []
    for variables in ({}, without_vector_paths()):
        found.append(tmp_path_factory.mktemp("answers"))
        command = [sys.executable, "-m", __name__, found[-1]]
        subprocess.run(command, env=os.environ | variables, cwd=Path(__file__).parents[2], check=True)
    return found


@pytest.mark.parametrize(("name", "method"), CASES)
def test_training_and_predicting_do_not_depend_on_the_processor(folders, name, method):
    with_paths, without = (pd.read_csv(folder / f"{name}-{method}.csv") for folder in folders)
    assert with_paths["chance"].nunique() > 5
    pd.testing.assert_frame_equal(with_paths, without, rtol=0, atol=TOLERANCES.get(method, 1e-7))


@pytest.mark.parametrize(("name", "method"), CASES)
def test_nor_does_any_number_in_the_model(folders, name, method):
    """Some are not behind those answers, such as the models of the other sites."""
    with_paths, without = (arrays_in(folder / f"{name}-{method}.rdmodel") for folder in folders)
    assert with_paths.keys() == without.keys()
    for key, array in with_paths.items():
        np.testing.assert_allclose(array, without[key], rtol=1e-6, atol=TOLERANCES.get(method, 1e-7), err_msg=key)


def arrays_in(path):
    with model_file.unpacking(path.read_bytes(), path.name) as (_, arrays):
        return arrays


def test_nor_does_tuning(folders):
    with_paths, without = (json.loads((folder / "settings.json").read_text()) for folder in folders)
    assert with_paths == [pytest.approx(each) for each in without]


def unstable_sorts(source):
    """The numbers of the lines that leave the order of ties to the processor."""
    lines = []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
            stable = "kind='stable'" in map(ast.unparse, node.keywords)
            if node.func.attr in NEVER_STABLE or (node.func.attr in SORTS and not stable):
                lines.append(node.lineno)
    return lines


def test_every_sort_keeps_ties_in_order():
    assert unstable_sorts('np.argsort(a)\na.sort_values(kind="stable")\na.argpartition(3)') == [1, 3]
    found = {str(path): unstable_sorts(path.read_text(encoding="utf-8")) for path in PACKAGE.rglob("*.py")}
    assert {path: lines for path, lines in found.items() if lines} == {}


if __name__ == "__main__":
    train_and_predict(Path(sys.argv[1]))
