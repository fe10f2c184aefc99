"""The paper's description of a cohort: who has which sites, and the commonest taxa of cases and controls."""

import numpy as np

from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.phrase import joined
from reprodesk.engine.core.text import listed
from reprodesk.engine.microbiome.data.cohort import Cohort, site_label
from reprodesk.engine.microbiome.data.sites import SiteTable, site_tables_of
from reprodesk.engine.microbiome.data.taxa import brief
from reprodesk.engine.microbiome.evidence.diversity import GROUPS
from reprodesk.engine.reports.evidence import Listing, Measure, Section, Value, with_count
from reprodesk.engine.reports.plots import REFERENCE, Axis, Plot, series

_TOP = 10
_NAMED = 3
_MOST_DOTS = 5000
_MOST_LEFT_OUT = 1000


def cohort_sections(cohort: Cohort, job: Job) -> list[Section]:
    site_tables = site_tables_of(cohort, as_given=True)
    plots, listings = [], []
    for site_table in site_tables:
        job.check()
        if len(site_table.sites) == 1 and len(site_table.patients):
            plots.append(_abundance_plot(site_table))
            listings.append(_top_taxa(site_table))
    sentence = tr("Relative abundance at each site, in parts per million. A patient's repeated samples are averaged.")
    return [Section(tr("Abundance"), sentence, plots, listings), _patients_section(cohort, site_tables_of(cohort))]


def _abundance_plot(site_table: SiteTable) -> Plot:
    order = np.argsort(~site_table.labels, kind="stable")
    ppm = site_table.design("ppm")[order]
    cases = int(site_table.labels.sum())
    commonest = np.argsort(-ppm.mean(axis=0), kind="stable")
    patients, others = np.nonzero(ppm[:, commonest[_NAMED:]])
    shown = np.random.default_rng(0).permutation(len(patients))[:_MOST_DOTS]
    heights = np.log10(ppm[patients[shown], commonest[_NAMED:][others[shown]]])
    drawn = [series("points", patients[shown] + 1, heights, style=REFERENCE)]
    for style, column in enumerate(commonest[:_NAMED]):
        rows = np.flatnonzero(ppm[:, column])
        name = site_table.cohort.labels[site_table.taxa[0][column]]
        drawn.append(series("points", rows + 1, np.log10(ppm[rows, column]), brief(name, 20), style))
    drawn.append(series("line", [cases + 0.5] * 2, [np.log10(ppm[ppm > 0].min()), 6], style=REFERENCE))
    if len(shown) == len(patients):
        rest = tr("Grey dots are the other taxa.")
    else:
        rest = tr("Grey dots are a random {count:,} of the other values.", count=_MOST_DOTS)
    note = tr("Cases are left of the dotted line, and controls right.") + " " + rest
    return Plot(site_table.title, Axis(tr("Patient, in order")), Axis(tr("ppm (log scale)"), log=True), drawn, note)


def _top_taxa(site_table: SiteTable) -> Listing:
    columns, measures = [], []
    for group, is_case in GROUPS.items():
        if (members := site_table.labels == is_case).any():
            means = site_table.design("ppm")[members].mean(axis=0) / 1e6
            top = np.argsort(-means, kind="stable")[:_TOP]
            columns += [[site_table.cohort.labels[taxon] for taxon in site_table.taxa[0][top]], means[top].tolist()]
            counted_group = with_count(group, members.sum())
            measures += [Measure(counted_group), Measure(tr("Mean in {group}", group=group.lower()), ".1%")]
    return Listing(
        tr("{site}: the commonest taxa", site=site_table.title),
        measures,
        [list(row) for row in zip(*columns, strict=True)],
    )


def _patients_section(cohort: Cohort, site_tables: list[SiteTable]) -> Section:
    diagnosed = np.flatnonzero(~np.isnan(cohort.diagnoses))
    counts: list[list[Value]] = []
    missed: dict[int, list[str]] = {}
    for site_table in site_tables:
        absent = np.setdiff1d(diagnosed, site_table.patients).tolist()
        kept = sum(map(len, site_table.taxa))
        groups = (int((site_table.labels == is_case).sum()) for is_case in GROUPS.values())
        dropped = len(cohort.taxa) * len(site_table.sites) - kept
        counts.append(
            [site_table.title, joined(" + ", map(site_label, site_table.sites)), *groups, len(absent), kept, dropped]
        )
        for patient in absent:
            missed.setdefault(patient, []).append(site_table.title)
    numbers = (
        Measure(name, ",") for name in (*GROUPS, tr("Left out##patients"), tr("Taxa kept"), tr("All-zero taxa dropped"))
    )
    listings = [
        Listing(tr("Patients by site"), [Measure(tr("Site##of the body")), Measure(tr("Made of")), *numbers], counts)
    ]
    if missed:
        listings.append(_left_out(cohort, missed))
    sentence = tr(
        "A site is judged on the patients with a diagnosis and a deep enough sample of it. Merged sites need them all."
    )
    return Section(tr("Patients"), sentence, [], listings)


def _left_out(cohort: Cohort, missed: dict[int, list[str]]) -> Listing:
    """`missed` names the sites that each patient lacks."""
    rows: list[list[Value]] = [
        [cohort.patients[patient], listed(names, 40)] for patient, names in sorted(missed.items())[:_MOST_LEFT_OUT]
    ]
    note = tr("The first {most:,} of {count:,}.", most=len(rows), count=len(missed)) if len(missed) > len(rows) else ""
    measures = [Measure(tr("Patient")), Measure(tr("Left out of"))]
    return Listing(tr("Who was left out"), measures, rows, note, opens_records=True)
