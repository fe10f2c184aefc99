import numpy as np
import pytest

from reprodesk.engine.reports.waterfall import Contribution, Explanation


def explained(base, sizes, groups):
    parts = [Contribution(str(at), str(at), 0, "", *pair) for at, pair in enumerate(zip(groups, sizes, strict=True))]
    return Explanation("base", base, "end", base + sum(sizes), parts)


def steps(explanation, most=12):
    return [(bar.label.removesuffix(": "), round(bar.end, 6)) for bar in explanation.bars(most) if bar.kind == "step"]


def test_a_walk_that_stays_in_range_keeps_its_order():
    assert steps(explained(0.3, [0.4, -0.2, 0.1], "aab")) == [("0", 0.7), ("1", 0.5), ("2", 0.6)]


def test_a_bar_that_leads_back_goes_ahead_of_one_that_would_pass_100_percent():
    assert steps(explained(0.5, [0.4, 0.3, -0.25], "aaa")) == [("0", 0.9), ("2", 0.65), ("1", 0.95)]


def test_the_largest_bar_always_names_what_is_in_it():
    small = [0.03, -0.025, 0.02, 0.02]
    assert steps(explained(0.3, [0.1, *small], "aaaaa"), 1) == [("0", 0.4), ("4 other factors", 0.445)]
    assert steps(explained(0.3, [0.04, *small], "aaaaa"), 1) == [("0", 0.34), ("1, 3 and 2 more", 0.385)]


def test_so_does_the_largest_of_each_group_however_large_another_groups_is():
    small = [0.03, -0.025, 0.02, 0.02]
    beside_a_larger = explained(0.3, [0.04, *small, 0.2], "aaaaab")
    assert steps(beside_a_larger, 2) == [("0", 0.34), ("1, 3 and 2 more", 0.385), ("5", 0.585)]
    assert steps(beside_a_larger, 1) == [("0, 1 and 3 more", 0.385), ("5", 0.585)]
    assert steps(explained(0.3, [0.0001, 0.0001, 0.2], "aab")) == [("2 factors", 0.3002), ("2", 0.5002)]


@pytest.mark.parametrize("spread", [0.05, 0.3, 2])
def test_no_walk_leaves_the_possible_chances_and_every_one_arrives(spread):
    rng = np.random.default_rng(0)
    for _ in range(200):
        base, end = rng.beta(0.5, 0.5, 2)
        sizes = rng.normal(0, spread, rng.integers(1, 20))
        sizes += (end - base - sizes.sum()) / len(sizes)
        bars = explained(base, sizes.tolist(), sorted(rng.choice([*"abc"], len(sizes)))).bars(8)
        assert all(0 <= bar.end <= 1 for bar in bars)
        assert [bar.start for bar in bars[1:]] == pytest.approx([bar.end for bar in bars[:-1]], abs=1e-3)
        for bar in bars:
            if bar.label.endswith(": "):
                assert bar.end - bar.start == pytest.approx(sizes[int(bar.label[:-2])], abs=2e-4)
