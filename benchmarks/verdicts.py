"""How often the verdict is "better": where nothing about the embryo matters, and where more than the grade does."""

from collections import Counter

from benchmarks.blastocyst_lab import lab
from benchmarks.measuring import report
from benchmarks.worlds import simulated
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.evidence.arms import GRADE, MODEL, Arms, arms_of
from reprodesk.engine.embryo.evidence.held_out import cross_validate, usual_repeats
from reprodesk.engine.embryo.evidence.verdict import verdict_of
from reprodesk.engine.embryo.model.training import train
from reprodesk.engine.embryo.model.training_set import training_set_of
from reprodesk.engine.stats.intervals import UNKNOWN


def finding(cohort: Record) -> str:
    """As `validate` reaches it, without the evidence that has no part in it."""
    card, arms = train(cohort, Job()).card, arms_of(cohort, training_set_of(cohort))
    arms = Arms(arms.grade_name, {arm: arms.features[arm] for arm in (MODEL, GRADE)}, arms.grades)
    return verdict_of(cross_validate(cohort, arms, card, usual_repeats(card), Job()), arms, UNKNOWN).finding


def main() -> None:
    for world, cycles, cohorts, least, most in (("flat", 604, 100, 0, 5), ("local", 5000, 20, 18, 20)):
        found = Counter(finding(simulated(world, cycles, seed)[0]) for seed in range(cohorts))
        name = f"{world}, {cycles} cycles, {cohorts} cohorts"
        report(name, str(dict(found)), f"better in {least} to {most}", least <= found["better"] <= most)
    found = Counter(finding(lab("flat", 600, seed)[0]) for seed in range(40))
    report(
        "flat blastocyst lab, 600 retrievals, 40 labs", str(dict(found)), "better in at most 2", found["better"] <= 2
    )


if __name__ == "__main__":
    main()
