"""What must be true of the arrays of a model file in format 1 or 2, which has no checksum."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from reprodesk.engine.core.arrays import Arrays, Floats

_ROUNDING = 1e-6
_MAY_HAVE_GAPS = (".probes", ".threshold", ".edges")  # made-up cases, and cuts that may lie beyond every value
_SIDES = {"viability": "embryo_gaps", "receptivity": "cycle_gaps"}


def check(manifest: Mapping[str, Any], arrays: Arrays) -> None:
    """Raises ValueError where no training could have given them."""
    for name, values in arrays.items():
        if not name.endswith(_MAY_HAVE_GAPS):
            _require(np.isfinite(values).all())
    if manifest["study"] == "embryo":
        _check_embryo(manifest, arrays)
    if manifest["study"] == "scan":
        _check_scan(arrays)


def _check_embryo(manifest: Mapping[str, Any], arrays: Arrays) -> None:
    for side in _SIDES:
        for name in ("training_fill", "reference"):  # every column of a design runs from 0 to 1
            _require((np.abs(arrays[f"{side}.{name}"] - 0.5) <= 0.5 + _ROUNDING).all())
    if manifest["card"]["method"] != "anchored":
        return
    for side, gaps in _SIDES.items():
        _require(arrays[gaps].shape == (len(manifest[side]["terms"]),))
        _require((arrays[gaps] >= -_ROUNDING).all())
    coefficients = sum(len(arrays[f"{side}.coefficients"]) for side in _SIDES)
    _check_covariance(arrays["covariance"], coefficients + 3)  # with two intercepts and θ
    np.linalg.cholesky(arrays["covariance"])  # which raises unless it is positive definite


def _check_scan(arrays: Arrays) -> None:
    """A column that never varied has no variance, so these covariances may be singular."""
    least, most = arrays["typical.ranges"]
    _require((least <= most).all())
    _require(0 < arrays["typical.prevalence"] < 1)
    _require(abs(arrays["typical.weights"].sum() - 1) < _ROUNDING)
    _check_covariance(arrays["typical.covariance"], len(least))
    if "regression.estimates" in arrays:
        _check_covariance(arrays["regression.covariance"], len(arrays["regression.estimates"]))
        _require(arrays["regression.covariance"][0, 0] > 0)
        _require((arrays["regression.freedom"] > 0).all())


def _check_covariance(covariance: Floats, width: int) -> None:
    _require(covariance.shape == (width, width))
    rounding = _ROUNDING * np.abs(covariance).max()
    _require(np.abs(covariance - covariance.T).max() <= rounding)
    _require(np.linalg.eigvalsh(covariance).min() >= -rounding)


def _require(condition: object) -> None:
    if not condition:
        raise ValueError("not arrays that training could have given")
