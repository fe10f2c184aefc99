"""The embryo importer's questions, answered in the real wizard."""

GRADES = "Cycle ID,Embryo ID,Gardner\n2417,1,4AA\n2417,2,3BB\n"


def begin_import(user, tmp_path, text):
    (path := tmp_path / "lab.csv").write_text(text)
    user.menu("Import a spreadsheet", path)


def record(user):
    return user.window.workspace.stores["embryo"].snapshot.data


def test_a_later_file_adds_embryos_to_a_cycle_with_one_answer(user, tmp_path):
    begin_import(user, tmp_path, GRADES)
    user.finish_import()
    begin_import(user, tmp_path, GRADES + "2417,3,4BB\n2417,4,5AB\n")
    assert 'none called "3"' in user.wizard.problems.problem.message
    user.press("They are further embryos")
    user.finish_import()
    assert record(user).embryos["gardner"].tolist() == ["4AA", "3BB", "4BB", "5AB"]


def test_a_result_under_a_mistyped_cycle_holds_the_import_up(user, tmp_path):
    begin_import(user, tmp_path, GRADES)
    user.finish_import()
    begin_import(user, tmp_path, "Cycle ID,Embryo ID,PGT-A\n2471,1,aneuploid\n")
    problem = user.wizard.problems.problem
    assert problem.blocking and "Cycle 2417 has an embryo" in problem.message
    assert user.button("They are further cycles").isEnabled()


def test_a_basal_estradiol_is_left_out_and_next_months_file_does_not_ask_again(user, tmp_path):
    header = "Cycle ID,FSH,Peak E2,E2\n"
    begin_import(user, tmp_path, header + "C1,6.2,1730,41\n")
    user.press("Ignore it: it is the basal level")
    user.finish_import()
    begin_import(user, tmp_path, header + "C2,8.4,980,52\n")
    user.finish_import()
    assert record(user).flat.filter(like="estradiol").values.tolist() == [[1730], [980]]


def test_rows_that_seemed_repeats_are_embryos_once_the_proposals_are_accepted(user, tmp_path):
    begin_import(user, tmp_path, "Cycle ID,Sample #,Age,Grade at biopsy,Day tubed\nC1,3,38,4AB,5\nC1,7,38,3BB,6\n")
    listed = user.wizard.problems.list
    listed.setCurrentRow(next(row for row in range(listed.count()) if "proposed" in listed.item(row).text()))
    user.press("Read 3 columns as proposed")
    user.finish_import()
    assert record(user).embryos[["embryo_id", "gardner", "day"]].values.tolist() == [["3", "4AB", 5], ["7", "3BB", 6]]
