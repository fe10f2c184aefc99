import pandas as pd

from reprodesk.engine.workspace.merging import update


def test_an_update_accounts_for_rows_of_a_kind_that_no_study_has_yet():
    old = pd.DataFrame({"id": ["a", "b", "c"], "size": [1.0, 2.0, 3.0]})
    new = pd.DataFrame({"id": ["b", "c", "d"], "size": [2.0, 4.0, 5.0]})
    table, changes = update(old, new, ["id"], "follicle", {})
    assert table["size"].tolist() == [1, 2, 4, 5]
    assert changes.sentence == "Follicles: 1 added, 1 changed, 1 the same, 1 not in the file and kept."
