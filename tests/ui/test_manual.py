import re
from dataclasses import replace
from pathlib import Path

import pytest
from PySide6.QtCore import QPoint, QUrl

from reprodesk.engine.core import language
from reprodesk.ui.manual import Manual, anchor_of
from scripts.update_manual import DOCS, fields_page
from scripts.update_translations import catalogue, sources_in_use

PAGES = [*DOCS.rglob("*.md"), *DOCS.parent.glob("*.md")]
SPANISH_PAGES = sorted((DOCS / "es").glob("*.md"))


def text_of(page):
    return page.read_text(encoding="utf-8")


def task_pages():
    """Those that the contents list under "How to"."""
    how_to = text_of(DOCS / "README.md").split("\n## ")[1]
    return [DOCS / name for name in re.findall(r"\]\((.+?)\)", how_to)]


def bare(label):
    """Without its hint, its key's mark, the values that are filled in and the marks at its end."""
    words = re.sub(r"##.*|&|\{.*?\}|#\d+", "", label).split()
    return " ".join(words).rstrip("…:. ")


def bold_labels(page):
    bold = re.findall(r"\*\*(.+?)\*\*", text_of(page), re.DOTALL)
    return {bare(label) for path in bold for label in path.split("›")}


@pytest.fixture(scope="module")
def window_texts():
    return sources_in_use()


def test_the_table_of_fields_is_that_of_the_declarations():
    assert text_of(DOCS / "fields.md") == fields_page()


def test_every_link_leads_to_a_file_and_a_heading_that_are_there():
    for page in PAGES:
        for file, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", text_of(page)):
            target = page.parent / file if file else page
            assert target.exists(), f"{page}: {file}"
            if anchor:
                headings = re.findall(r"^#+ (.+)", text_of(target), re.MULTILINE)
                assert anchor in map(anchor_of, headings), f"{page}: {file}#{anchor}"


def test_every_picture_is_shown_on_some_page():
    shown = {(page.parent / file).resolve() for page in PAGES for file in re.findall(r"\((\S+\.png)\)", text_of(page))}
    assert set(DOCS.rglob("*.png")) == shown


@pytest.mark.parametrize("page", task_pages(), ids=lambda page: page.name)
def test_a_task_page_uses_the_windows_labels(page, window_texts):
    assert bold_labels(page)
    assert bold_labels(page) - set(map(bare, window_texts)) == set()


def test_a_page_about_the_window_has_no_command_line_flag():
    for page in [*task_pages(), *SPANISH_PAGES, DOCS / "spreadsheets.md", DOCS / "glossary.md"]:
        assert not re.findall(r"(?<![\w-])--[a-z][\w-]*", text_of(page)), page.name


def test_every_task_has_a_picture():
    for page in task_pages():
        for section in text_of(page).split("\n## "):
            if "\n1. " in section:
                assert "](pictures/" in section, f"{page.name}: {section.splitlines()[0]}"


def test_the_spanish_pages_use_the_spanish_windows_labels(window_texts):
    spanish = catalogue()
    labels = {bare(spanish[source]) for source in window_texts}
    for page in SPANISH_PAGES:
        assert "model-translated" in text_of(page)
        assert bold_labels(page) - labels == set(), page.name


def test_a_spanish_page_has_the_steps_and_pictures_of_its_original():
    def steps(page):
        return re.findall(r"^\d+\. |pictures/\S+png", text_of(page), re.MULTILINE)

    for page in SPANISH_PAGES:
        assert steps(page) == steps(DOCS / page.name), page.name


@pytest.mark.parametrize(
    ("study", "page", "title"), [("scan", "Data", "Early scans"), ("embryo", "Lab quality", "Lab quality")]
)
def test_help_opens_at_what_is_in_view(user, study, page, title):
    user.go_to(page, study)
    user.menu("Manual")
    assert user.window.findChild(Manual).pages.toPlainText().startswith(title)


@pytest.mark.parametrize(("study", "title"), [("embryo", "Selección de embriones"), ("scan", "Early scans")])
def test_help_is_in_spanish_where_the_page_has_been_translated(user, monkeypatch, study, title):
    user.go_to("Data", study)
    monkeypatch.setattr(language, "_language", replace(language.Language(), code="es"))
    user.menu("Manual")
    assert user.window.findChild(Manual).pages.toPlainText().startswith(title)


def test_a_link_to_a_heading_scrolls_to_it(user):
    pages = Manual(user.window, "first-steps.md").pages
    pages.setSource(QUrl("embryos.md#the-morning-of-a-transfer"))
    assert Path(pages.source().path()).name == "embryos.md"
    assert pages.cursorForPosition(QPoint(30, 8)).block().text() == "The morning of a transfer"
