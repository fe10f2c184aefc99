"""Rows with no ID that were pasted twice must not be learned from and tested on at once."""

import numpy as np

from reprodesk.engine.embryo.evidence.held_out import splits

HEADER = "Age,BMI,Embryos transferred,Pregnant\n"


def rows(count, bmi_spread):
    rng = np.random.default_rng(1)
    cells = zip(rng.integers(30, 40, count), rng.integers(0, bmi_spread, count), rng.random(count), strict=True)
    return "".join(f"{age},{20 + bmi / 100},1,{'yes' if luck < 0.4 else 'no'}\n" for age, bmi, luck in cells)


def test_copies_are_named_and_stay_in_one_fold(lab, read):
    twice = HEADER + rows(60, 1000) * 2
    assert "row 62 = row 2, row 63 = row 3" in read(twice).err
    lab.load(twice)
    assert len(lab.data.with_outcome) == 120
    for held_out in splits(lab.data.of_transfers(lab.data.with_outcome), repeats=2, seed=0):
        assert held_out.any() and held_out[:60].tolist() == held_out[60:].tolist()


def test_strangers_in_a_coarse_register_stay_strangers(lab, read):
    coarse = HEADER + rows(200, 1)
    assert "Identical" not in read(coarse).err
    lab.load(coarse)
    assert len(set(lab.data.patients)) == 200
