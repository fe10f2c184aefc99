"""A simulated cohort of the paper's shape: 21 women, 7 of them cases, 5 sites, 438 taxa, and sites missing."""

import numpy as np
import pandas as pd

from reprodesk.engine.microbiome.data.cohort import READS, SIMULATED_CONDITION, Cohort
from reprodesk.engine.microbiome.data.fields import NO, YES

WOMEN = 21
CASES = 7
TAXA = 438
_READS = 30_000
_TRACT = "Lactobacillus Gardnerella Prevotella Atopobium Megasphaera Enterococcus Sneathia Ureaplasma"  # as written
_MOUTH = "Streptococcus Haemophilus Neisseria Veillonella Actinomyces Rothia"  # as written
_GUT = "Blautia Ruminococcus Faecalibacterium Bacteroides Roseburia Dorea"  # as written
# For each site: the women sampled, cases first, as in the paper's Tables 13 and 14; its taxa; and the commonest.
_SITES = {
    "EB": (range(WOMEN), 256, _TRACT),
    "EF": (range(WOMEN), 230, _TRACT),
    "Vaginal": (range(WOMEN), 230, _TRACT),  # as written
    "Oral": ([0, 1, 2, *range(7, 16)], 144, _MOUTH),  # as written
    "Fecal": ([0, 1, 2, 3, *range(11, 20)], 124, _GUT),  # as written
}


def simulated_cohort(seed: int = 0, effect: float = 3.0, site: str = "Vaginal", new: int = 0) -> Cohort:  # as written
    """At `site`, eight taxa are e to the `effect` times as abundant in cases. An effect of 0 is pure noise.

    `new` more women have a sample of that site and no diagnosis, and every other one is like the cases.
    """
    rng = np.random.default_rng(seed)
    named = list(dict.fromkeys(name for _, _, common in _SITES.values() for name in common.split()))
    taxa = [*named, *(f"Simulated taxon {number:03}" for number in range(len(named) + 1, TAXA + 1))]  # as written
    # Every taxon lives at one site or more, and a woman carries her own leanings to all of them.
    homes = rng.integers(len(_SITES), size=TAXA)
    leanings = rng.normal(0, 0.8, (WOMEN + new, TAXA))
    codes = [f"SIM-{number:02}" for number in rng.permutation(WOMEN) + 1]
    codes += [f"SIM-NEW-{number + 1}" for number in range(new)]
    rows = []
    counts = []
    for home, (name, (diagnosed, richness, common)) in enumerate(_SITES.items()):
        women = [*diagnosed, *range(WOMEN, WOMEN + new * (name == site))]
        leaders = [taxa.index(each) for each in common.split()]
        order = np.lexsort((rng.random(TAXA), homes != home))
        present = [*leaders, *(taxon for taxon in order if taxon >= len(named))][:richness]
        typical = -1.6 * np.log(np.arange(1, richness + 1))
        typical[0] += 2 * (common == _TRACT)
        amounts = np.zeros((len(women), TAXA))
        for row, woman in enumerate(women):
            logs = typical + leanings[woman, present] + rng.normal(0, 1.1, richness)
            is_case = woman < CASES if woman < WOMEN else (woman - WOMEN) % 2 == 0
            logs[2:10] += effect * (name == site and is_case)
            amounts[row, present] = rng.multinomial(_READS, np.exp(logs) / np.exp(logs).sum())
            diagnosis = YES if is_case else NO
            rows.append((f"{codes[woman]} {name}", codes[woman], name, diagnosis if woman < WOMEN else None))
        amounts[rng.integers(len(diagnosed), size=richness), present] += 1  # so that none goes unseen
        counts.append(amounts)
    samples = pd.DataFrame(rows, columns=["sample_id", "patient_id", "sample_type", "diagnosis"])
    samples[READS] = np.vstack(counts).sum(axis=1)
    return Cohort.of(samples, taxa, np.vstack(counts), condition=SIMULATED_CONDITION, simulated=True)
