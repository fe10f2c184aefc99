"""The paper's tables: every classifier on every site, as a run that can be stopped and resumed."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, NamedTuple

from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import number, tr
from reprodesk.engine.core.text import counted
from reprodesk.engine.microbiome.data.cohort import Cohort
from reprodesk.engine.microbiome.data.sites import FEWEST_TO_FIT, FEWEST_TO_JUDGE, SiteTable, site_tables_of
from reprodesk.engine.microbiome.evidence.heat_map import heat_map
from reprodesk.engine.microbiome.model.classifiers import MOST_SVC_STEPS, NAMES, classifier, unchecked
from reprodesk.engine.microbiome.paper.protocol import METRICS, classify, fold_count, random_baseline
from reprodesk.engine.reports.evidence import Listing, Measure, Section, Value
from reprodesk.engine.study.resumable import Done, ResumableRun, seconds_taken


class Setup(NamedTuple):
    """One of the paper's classifiers, with its cost parameter."""

    kind: str
    c: float

    @property
    def label(self) -> str:
        cost = f", C = {self.c:g}" if self.kind.startswith("svc") else ""
        return NAMES[self.kind] + cost


REPEATS = {"quick": 10, "full": 100}
SETTINGS = {"quick": tr("Quick: 10 repeats"), "full": tr("As published: 100 repeats")}
GRID = [Setup("logistic", 1), Setup("tree", 1), *(Setup(k, c) for k in ("svc-linear", "svc-rbf") for c in (1, 10, 100))]
REPORTED = {tr("Logistic"): GRID[0], tr("Tree"): GRID[1], tr("Linear SVC"): GRID[2], tr("RBF SVC"): GRID[-1]}
_MEASURES = [
    Measure(tr("Site##of the body")),
    Measure(tr("Folds"), ","),
    Measure(tr("Kept##folds"), ","),
    *(
        each
        for name in (tr("Accuracy"), tr("Precision"), tr("Recall"), "F1")
        for each in (Measure(name, ".1%"), Measure(tr("{figure} SD", figure=name), ".2f"))
    ),
    Measure(tr("F1 count"), ","),
    Measure(tr("Pooled F1"), ".1%"),
    Measure(tr("Pooled AUC"), ".2f"),
]
_SCALE = ["0%", "25%", "50%", "75%", "100%"]
_HOW = tr(
    "Kept: the folds in which some patient was called a case; the paper drops the rest, though they "
    "are the folds where the cases were missed. F1 count: the kept folds whose F1 is not 0/0; the "
    "others count as 0, as in the paper's tables. Pooled figures drop nothing."
)


@dataclass(frozen=True, eq=False)
class Experiments(ResumableRun[tuple[SiteTable, Setup]]):
    """The paper's tables on one cohort. Each classifier on each site is one trial."""

    cohort: Cohort
    repeats: int

    @cached_property
    def _site_tables(self) -> list[SiteTable]:
        return [each for each in site_tables_of(self.cohort, as_given=True) if each.fewest >= FEWEST_TO_FIT]

    @cached_property
    def trials(self) -> dict[str, tuple[SiteTable, Setup]]:
        stem = f"{self.cohort.learned_from[:16]} {self.repeats}"
        setups = dict.fromkeys([*REPORTED.values(), *GRID])
        return {
            f"{stem} {site_table.name} {setup.kind} {setup.c:g}": (site_table, setup)
            for setup in setups
            for site_table in self._site_tables
        }

    def seconds_for(self, trials: list[tuple[SiteTable, Setup]], job: Job) -> float:
        """From timing one fit of each kind, on the site with most patients."""
        largest = max(self._site_tables, key=lambda site_table: len(site_table.patients))

        def time_a_fit(kind: str) -> float:
            with unchecked():
                model = classifier(kind, 1, 0)
                design = largest.design("ppm")
                return seconds_taken(lambda: model.fit(design, largest.labels).predict(design[:3]))

        seconds = {kind: job.wait_for(partial(time_a_fit, kind)) for kind in {setup.kind for _, setup in trials}}
        return self.repeats * sum(seconds[setup.kind] * fold_count(site_table.labels) for site_table, setup in trials)

    def progress(self, count: int, total: int) -> str:
        return tr("The paper's tables: {count} of {total}", count=count + 1, total=total)

    def outcome(self, trial: tuple[SiteTable, Setup], job: Job) -> Any:
        site_table, setup = trial
        return job.wait_for(partial(classify, site_table.design("ppm"), site_table.labels, *setup, self.repeats, job))

    def section(self, done: Done) -> Section:
        found = {(site_table.title, setup): outcome for (site_table, setup), outcome in self.outcomes(done)}
        sites = [site_table.title for site_table in self._site_tables]
        plots = [
            heat_map(title, sites, list(REPORTED), self._cells(found, figure), _SCALE, note)
            for title, figure, note in (
                (tr("F1, as the paper reports it"), lambda each: each["f1"][0], tr("Means over the kept folds only.")),
                (tr("F1, with no fold dropped"), lambda each: each["pooled_f1"], tr("The same predictions, pooled.")),
            )
            if found
        ]
        listings = [self._baseline()]
        for setup in GRID:
            if outcomes := {site: found[site, setup] for site in sites if (site, setup) in found}:
                listings.append(_listing(setup, outcomes, explained=len(listings) == 1))
        sentence = tr(
            "The protocol of Caballero et al. 2024 on this data: abundances in ppm, and {repeats} repeats of "
            "stratified folds. The best of so many figures is high even on noise, so the verdict does not "
            "rest on them. Grey sites have fewer than {fewest} cases or controls.",
            repeats=self.repeats,
            fewest=FEWEST_TO_JUDGE,
        )
        return Section(tr("The paper's tables"), sentence, plots, listings)

    def _cells(
        self, found: Mapping[tuple[str, Setup], Any], figure: Callable[[Any], float]
    ) -> dict[tuple[str, str], tuple[float, str]]:
        return {
            (site_table.title, name): (value if site_table.large_enough else math.nan, number(value, ".0%"))
            for site_table in self._site_tables
            for name, setup in REPORTED.items()
            if (site_table.title, setup) in found and not math.isnan(value := figure(found[site_table.title, setup]))
        }

    def _baseline(self) -> Listing:
        counts = [Measure(name, ",") for name in (tr("Patients"), tr("Cases"), tr("Folds a repeat"))]
        rows: list[list[Value]] = [
            [
                site_table.title,
                len(site_table.patients),
                int(site_table.labels.sum()),
                fold_count(site_table.labels),
                *random_baseline(site_table.labels),
            ]
            for site_table in self._site_tables
        ]
        measures = [Measure(tr("Site##of the body")), *counts, Measure(tr("Accuracy"), ".1%"), Measure("F1", ".1%")]
        return Listing(
            tr("Random baseline"), measures, rows, tr("A guess that calls patients cases at the site's own rate.")
        )


def _listing(setup: Setup, outcomes: Mapping[str, Any], explained: bool) -> Listing:
    rows = [
        [
            *(site, each["folds"], each["kept"]),
            *(value for name in METRICS for value in each[name]),
            *(each["f1_defined"], each["pooled_f1"], each["auc"]),
        ]
        for site, each in outcomes.items()
    ]
    stopped = sum(each["unfinished"] for each in outcomes.values())
    caveat = tr("{fits} stopped unfinished after {steps:,} steps.", fits=counted(stopped, "fit"), steps=MOST_SVC_STEPS)
    notes = [_HOW] if explained else []
    if stopped:
        notes.append(caveat)
    return Listing(setup.label, _MEASURES, rows, " ".join(notes))
