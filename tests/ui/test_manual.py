import re

from reprodesk.ui.manual import Manual
from scripts.update_manual import DOCS, fields_page


def test_the_table_of_fields_is_that_of_the_declarations():
    assert (DOCS / "fields.md").read_text(encoding="utf-8") == fields_page()


def test_every_link_and_picture_is_there():
    for page in [*DOCS.rglob("*.md"), DOCS.parent / "README.md"]:
        for target in re.findall(r"\]\(([^)#]+)", page.read_text(encoding="utf-8")):
            assert (page.parent / target).exists(), f"{page.name}: {target}"


def test_help_opens_the_page_of_the_study_in_view(user):
    user.go_to("Data", "scan")
    user.menu("Manual")
    assert user.window.findChild(Manual).pages.toPlainText().startswith("Early scans")
