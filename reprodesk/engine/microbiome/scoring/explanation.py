"""Which taxa make up one patient's chance."""

import numpy as np
from scipy.special import expit

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.language import tr
from reprodesk.engine.learners.attribution import in_probability
from reprodesk.engine.microbiome.data.cohort import ANY_SITE
from reprodesk.engine.microbiome.data.taxa import brief, labels
from reprodesk.engine.microbiome.model.description import share_text
from reprodesk.engine.microbiome.scoring.eligibility import design_of
from reprodesk.engine.microbiome.scoring.samples import SiteSamples
from reprodesk.engine.microbiome.scoring.scores import Scores
from reprodesk.engine.reports.waterfall import LONGEST_LABEL, Contribution, Explanation

STARTING_POINT = tr("The bars start from the chance of a made-up patient with typical abundances.")


def explain(scores: Scores, patient: int) -> Explanation:
    """A held-out score is not the saved model's own, so the difference between the two is a bar too."""
    standing = scores.standings[patient]
    if standing.withheld:
        raise Refusal(standing.withheld.note)
    scorer = scores.model.scorer
    design = design_of(scores.sites, standing)[None, :]
    leaving_out = scores.odds[patient] - scorer.learner.output(design)[0]
    start = scorer.base_odds + scores.shift
    end = scores.odds[[patient]] + scores.shift
    *of_taxa, of_leaving_out = in_probability(np.append(scorer.shares_of_odds(design), leaving_out), start, end[0])
    contributions = []
    for site, own in zip(scores.sites, standing.samples, strict=True):
        contributions += _of_a_site(site, own, of_taxa[site.columns])
    if standing.held_out is not None:
        label = tr("What it learned from her")
        shown = tr("taken back")
        contributions.append(Contribution("held_out", label, None, shown, tr("Training"), float(of_leaving_out)))
    chance = float(expit(end[0]))
    return Explanation(tr("With typical abundances"), float(expit(start)), tr("This patient"), chance, contributions)


def _of_a_site(site: SiteSamples, samples: list[int], effects: list[float]) -> list[Contribution]:
    name = site.scorer.sites[site.position]
    group = tr("Taxa") if name == ANY_SITE else tr("{site} taxa", site=name)
    prefix = f"{name}: " if len(site.scorer.sites) > 1 else ""
    shares = site.shares[samples].mean(axis=0).tolist()
    absent = site.absent(samples[0])
    found = []
    for column, label in enumerate(labels(site.taxa)):
        if effects[column]:
            share = None if absent[column] else shares[column]
            feature = prefix + site.taxa[column]
            short = brief(label, LONGEST_LABEL)
            found.append(Contribution(feature, short, share, _shown(share), group, float(effects[column])))
    return sorted(found, key=lambda each: -abs(each.shap))


def _shown(share: float | None) -> str:
    if share is None:
        return tr("not in the file")
    return share_text(share) if share else tr("not found")
