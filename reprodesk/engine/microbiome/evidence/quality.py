"""What to look at before any result: how deep each group and batch was sequenced, and what it is made of."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from reprodesk.engine.core.arrays import Floats, Ints
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import number, tr
from reprodesk.engine.core.phrase import joined
from reprodesk.engine.core.text import counted, natural_key, shortened
from reprodesk.engine.microbiome.data.cohort import ANY_SITE, Cohort, site_label
from reprodesk.engine.microbiome.data.sites import FEWEST_TO_JUDGE, Site, site_of
from reprodesk.engine.microbiome.data.taxa import brief
from reprodesk.engine.microbiome.evidence.diversity import dots_by_group
from reprodesk.engine.microbiome.evidence.heat_map import heat_map
from reprodesk.engine.microbiome.model.description import level_text
from reprodesk.engine.reports.evidence import Listing, Measure, Section, Value
from reprodesk.engine.reports.plots import Axis, Plot
from reprodesk.engine.stats.strata import pairs_within

_MOST_ROWS_OF_DOTS = 13
_MOST_BATCHES_BESIDE = 3
_MOST_TAXA = 10
_MOST_LISTED = 1000
_UNEVEN = 1.5  # times as many reads in one group as in the other
_SCALE = (0.001, 0.005, 0.02, 0.1, 0.5)  # of shares, in about even steps of their logs
Groups = dict[str, Ints]  # rows of the samples, by name


def quality_section(cohort: Cohort, job: Job) -> Section:
    plots: list[Plot] = []
    rows: list[list[Value]] = []
    sites = []
    for name in cohort.sites:
        job.check()
        sites.append(site_of(cohort, name))
        at_site = np.flatnonzero(cohort.site_of_sample == name)
        by_diagnosis = _by_diagnosis(cohort, at_site)
        by_batch = _by_batch(cohort, at_site)
        prefix = "" if name == ANY_SITE else name + ": "
        beside = by_batch if len(by_batch) <= _MOST_BATCHES_BESIDE else {}
        plots += [
            _depth_plot(cohort, by_diagnosis, by_batch, prefix),
            _composition(cohort, by_diagnosis | beside, prefix),
        ]
        rows += [_depth_row(cohort, prefix + group, members) for group, members in (by_diagnosis | by_batch).items()]
    listings = [_depth_listing(rows), _levels_listing(sites)]
    if shallow := [row for site in sites for row in site.shallow.tolist()]:
        listings.append(_shallow_listing(cohort, shallow))
    sentence = joined(" ", [*_on_depth(cohort, sites), _on_batches(cohort)])
    return Section(tr("Quality"), sentence, plots, listings)


def _by_diagnosis(cohort: Cohort, rows: Ints) -> Groups:
    groups = {name: members[rows] for name, members in cohort.samples_by_diagnosis().items()}
    return {name: rows[members] for name, members in groups.items() if members.any()}


def _by_batch(cohort: Cohort, rows: Ints) -> Groups:
    batches = cohort.batch_of_sample[rows]
    names = sorted(set(batches), key=natural_key)
    if len(names) < 2:
        return {}
    return {tr("Batch {name}", name=name) if name else tr("No batch"): rows[batches == name] for name in names}


def _taxa_found(cohort: Cohort, rows: Ints) -> Floats:
    return np.array([np.count_nonzero(cohort.shares[row]) for row in rows], float)


def _depth_plot(cohort: Cohort, by_diagnosis: Groups, by_batch: Groups, prefix: str) -> Plot:
    """Where the reads are not known, the number of taxa found is the best sign of them."""
    groups = dict(list((by_diagnosis | by_batch).items())[:_MOST_ROWS_OF_DOTS])
    note = tr("A dot a sample. The dotted line is the median.")
    if np.isnan(cohort.reads[np.concatenate(list(by_diagnosis.values()))]).mean() > 0.5:
        axis = Axis(tr("Taxa found"))
        values = {name: _taxa_found(cohort, rows) for name, rows in groups.items()}
        note += " " + tr("The files give shares, so the number of reads is not known.")
    else:
        axis = Axis(tr("Reads"), least=0)
        values = {name: cohort.reads[rows][~np.isnan(cohort.reads[rows])] for name, rows in groups.items()}
    values = {name: each for name, each in values.items() if len(each)}
    styles = [{tr("Cases"): 1, tr("Controls"): 0}.get(name, 2 if name in by_batch else 3) for name in values]
    return dots_by_group(prefix + tr("Depth##of sequencing"), axis, values, styles, note)


def _composition(cohort: Cohort, groups: Groups, prefix: str) -> Plot:
    shortened_groups = {shortened(name, 12): rows for name, rows in groups.items()}
    if len(shortened_groups) == len(groups):  # runs often differ only at the end of their names
        groups = shortened_groups
    means = {name: cohort.shares[rows].mean(axis=0) for name, rows in groups.items()}
    overall = np.mean(list(means.values()), axis=0)
    commonest = [taxon for taxon in np.argsort(-overall, kind="stable")[:_MOST_TAXA] if overall[taxon]]
    names = [brief(cohort.labels[taxon], 26) for taxon in commonest]
    if len(set(names)) < len(names):
        names = [cohort.labels[taxon] for taxon in commonest]
    cells = {
        (name, group): (_shade(shares[taxon]), number(shares[taxon], ".1%"))
        for name, taxon in zip(names, commonest, strict=True)
        for group, shares in means.items()
    }
    scale = [number(100 * share) + "%" for share in _SCALE]
    return heat_map(prefix + tr("Composition"), names, list(means), cells, scale, tr("The mean share of each taxon."))


def _shade(share: float) -> float:
    return float(np.interp(np.log(max(share, _SCALE[0])), np.log(_SCALE), np.linspace(0, 1, len(_SCALE))))


def _depth_row(cohort: Cohort, name: str, rows: Ints) -> list[Value]:
    known = cohort.diagnoses[cohort.patient_of_sample[rows]]
    reads = pd.Series(cohort.reads[rows])
    counts = [len(rows), int((known == 1).sum()), int((known == 0).sum())]
    depths = reads.quantile([0, 0.5, 1]).tolist()
    return [
        name,
        *counts,
        *depths,
        float(np.median(_taxa_found(cohort, rows))),
        float(np.median(cohort.rarest_shares[rows])),
    ]


def _depth_listing(rows: list[list[Value]]) -> Listing:
    counts = (
        tr("Samples"),
        tr("Of cases"),
        tr("Of controls"),
        tr("Fewest reads"),
        tr("Median reads"),
        tr("Most reads"),
    )
    measures = [
        Measure(tr("Group")),
        *(Measure(name, ",") for name in counts),
        Measure(tr("Taxa found"), ",", tr("The median of the samples.")),
        Measure(tr("Smallest share"), ".3%", tr("The median of the samples. A filter on rare taxa raises it.")),
    ]
    return Listing(tr("Depth by group and batch"), measures, rows)


def _levels_listing(sites: Sequence[Site]) -> Listing:
    measures = [
        Measure(tr("Site##of the body")),
        Measure(tr("Samples used"), ","),
        Measure(tr("Too shallow"), ","),
        Measure(tr("Taxa not in every file"), ","),
        Measure(tr("Samples brought to")),
    ]
    rows: list[list[Value]] = [
        [site_label(site.name), len(site.rows), len(site.shallow), int((~site.shared).sum()), level_text(site.level)]
        for site in sites
    ]
    return Listing(tr("What a model learns from"), measures, rows, tr("Of the samples with a diagnosis."))


def _shallow_listing(cohort: Cohort, rows: list[int]) -> Listing:
    measures = [Measure(tr("Sample ID")), Measure(tr("Reads"), ","), Measure(tr("Smallest share"), ".3%")]
    names = cohort.samples["sample_id"].tolist()
    listed_rows: list[list[Value]] = [
        [names[row], float(cohort.reads[row]), float(cohort.rarest_shares[row])] for row in rows[:_MOST_LISTED]
    ]
    return Listing(tr("Too shallow"), measures, listed_rows)


def _on_depth(cohort: Cohort, sites: Sequence[Site]) -> Iterator[str]:
    for site in sites:
        is_case = cohort.diagnoses[cohort.patient_of_sample[site.rows]] == 1
        medians = pd.Series(cohort.reads[site.rows]).groupby(is_case).median().dropna()
        if len(medians) == 2 and medians.max() > _UNEVEN * medians.min():
            cases, controls = (round(medians[group]) for group in (True, False))
            uneven = tr(
                "Cases have a median of {cases:,} reads, and controls {controls:,}.", cases=cases, controls=controls
            )
            yield uneven if site.name == ANY_SITE else site.name + ": " + uneven
    if len(sites) == 1 and sites[0].level.finest:
        yield tr("Before anything is learned, samples are brought to {level}.", level=level_text(sites[0].level))
    elif any(site.level.finest for site in sites):
        yield tr("Before anything is learned, each site's samples are brought to one depth and detection floor.")
    if shallow := sum(len(site.shallow) for site in sites):
        yield tr("Left out as too shallow: {samples}.", samples=counted(shallow, "sample"))


def _on_batches(cohort: Cohort) -> str:
    if not any(cohort.batch_of_sample):
        return tr("No batch or centre is recorded. If there was more than one, import a column that says which.")
    known = ~np.isnan(cohort.diagnoses)
    labels = cohort.diagnoses[known] == 1
    pairs = pairs_within(labels[None, :], cohort.batch_of_patient[known])[0]
    if pairs < FEWEST_TO_JUDGE <= min(labels.sum(), (~labels).sum()):
        return tr("Cases and controls are in different batches, so batch and diagnosis cannot be told apart.")
    return tr("Cases are compared only with controls of their own batch.")
