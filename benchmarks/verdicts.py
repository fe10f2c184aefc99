"""How often the verdict is "better": where nothing about the embryo matters, and where more than the grade does."""

from collections import Counter

from benchmarks.measuring import report
from benchmarks.worlds import simulated
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.embryo.evidence.arms import GRADE, MODEL, Arms, arms_of
from reprodesk.engine.embryo.evidence.held_out import cross_validate, usual_repeats
from reprodesk.engine.embryo.evidence.verdict import verdict_of
from reprodesk.engine.embryo.model.training import train
from reprodesk.engine.embryo.model.training_set import training_set_of
from reprodesk.engine.stats.intervals import UNKNOWN


def finding(world: str, cycles: int, seed: int) -> str:
    """As `validate` reaches it, without the evidence that has no part in it."""
    cohort = simulated(world, cycles, seed)[0]
    card, arms = train(cohort, Job()).card, arms_of(cohort, training_set_of(cohort))
    arms = Arms(arms.grade_name, {arm: arms.features[arm] for arm in (MODEL, GRADE)}, arms.grades)
    return verdict_of(cross_validate(cohort, arms, card, usual_repeats(card), Job()), arms, UNKNOWN).finding


def main() -> None:
    for world, cycles, cohorts, least, most in (("flat", 604, 100, 0, 5), ("local", 5000, 20, 18, 20)):
        found = Counter(finding(world, cycles, seed) for seed in range(cohorts))
        name = f"{world}, {cycles} cycles, {cohorts} cohorts"
        report(name, str(dict(found)), f"better in {least} to {most}", least <= found["better"] <= most)


if __name__ == "__main__":
    main()
