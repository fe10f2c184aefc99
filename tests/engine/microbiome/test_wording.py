"""The evidence says what its figures mean, and its tabs agree."""

from types import SimpleNamespace

import numpy as np
import openpyxl
import pytest

from reprodesk.engine.core.jobs import Job
from reprodesk.engine.microbiome.data.sites import site_tables_of
from reprodesk.engine.microbiome.evidence.covariates import Added
from reprodesk.engine.microbiome.evidence.verdict import Findings, verdict_of
from reprodesk.engine.reports.evidence_report import write_evidence
from reprodesk.engine.stats.intervals import Estimate
from tests.engine.microbiome.cohorts import checked, cohort_of, sheet


@pytest.fixture(scope="module")
def evidence():
    return checked(cohort_of(sheet(40)))


def section(evidence, title):
    return next(each for each in evidence.sections if each.title == title)


def test_the_p_value_stands_beside_the_auc_that_it_tests():
    [site] = site_tables_of(cohort_of(sheet()))
    held = SimpleNamespace(auc=Estimate(0.64, 0.49, 0.77), labels=np.arange(80) < 40)
    of_new_batches = SimpleNamespace(auc=Estimate(0.72, 0.57, 0.83))
    verdict = verdict_of(Findings([site], site, 3, 0.78, 0.016, held, of_new_batches, None))
    first, second, third, *_ = verdict.detail.split(". ")
    assert verdict.finding == "no_evidence"
    assert "0.64" in first and "p =" not in first
    assert "best of 3 tries had an AUC of 0.78" in second and "p = 0.016" in second
    assert "interval must also be above 0.5" in third
    assert "0.72" not in verdict.detail


def test_the_verdict_quotes_the_best_try_of_the_comparison(evidence):
    assert f"had an AUC of {evidence.figures['comparison'][0]['auc']:.2f}" in evidence.verdict.detail


def test_a_small_p_or_q_is_not_shown_as_zero(evidence, tmp_path):
    differences = section(evidence, "Differential abundance")
    [listing] = differences.listings
    shown = {each.heading: each.text(value) for each, value in zip(listing.measures, listing.rows[0], strict=True)}
    assert (shown["p"], shown["q"]) == ("<0.001", "<0.001")
    write_evidence(tmp_path / "evidence.xlsx", evidence.verdict, [differences], [], False, Job())
    rows = openpyxl.load_workbook(tmp_path / "evidence.xlsx").worksheets[0].rows
    p, q = next(row for row in rows if row[0].value == "Taxon 0")[4:6]
    assert 0 < p.value <= q.value < 0.001
    assert p.number_format == q.number_format == "[<0.001]0.0E+00;0.000"


def test_only_a_taxon_that_differs_is_given_a_direction(evidence):
    """The planted taxon lowers every other's share in cases, which is no change of theirs."""
    groups = {each["Taxon"]: each["More abundant in"] for each in evidence.figures["taxa"]}
    assert groups.pop("Taxon 0") == "cases"
    assert set(groups.values()) == {"not clear"}


@pytest.mark.parametrize("found", [True, False])
def test_no_gain_is_counted_from_below_a_coin_toss(found):
    sentence = Added(["Age"], Estimate(0.37, 0.25, 0.5), Estimate(0.97, 0.9, 1), 0.001).sentence(found)
    assert "0.37" not in sentence and "no better than a coin toss" in sentence
    assert ("0.97" in sentence) == found
