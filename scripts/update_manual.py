"""Rewrite the manual's table of fields from their declarations, and its screenshots from the real window."""

import os
import tempfile
from pathlib import Path

from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QWidget

from reprodesk.engine.core.fields import Field, Role
from reprodesk.engine.studies import study_named
from reprodesk.engine.workspace import places
from reprodesk.ui.application import configure, make_window
from reprodesk.ui.operator_name import remember_operator
from reprodesk.ui.sections import sections
from reprodesk.ui.self_test import Tour

DOCS = Path(__file__).resolve().parents[1] / "docs"
_INTRODUCTION = """# Fields

A column is recognised by the field's name, its label, or a usual English or Spanish header. Only features reach a
model. Any other column can be added as a feature in the wizard or with `--column`.
"""
_USES = {
    Role.IDENTITY: "identifies",
    Role.FEATURE: "feature",
    Role.USE: "gates or teaches",
    Role.RECORD: "kept",
    Role.OUTCOME: "outcome",
}


def _row(field: Field) -> str:
    cells = (f"`{field.name}`", field.heading, field.level, _USES[field.role], field.accepted, field.note)
    return f"| {' | '.join(cells)} |\n"


def fields_page() -> str:
    page = _INTRODUCTION
    for section in sections():
        page += f"\n## {section.title}\n\n| Name | Label | Of the | Use | Accepts | Note |\n|---|---|---|---|---|---|\n"
        page += "".join(map(_row, study_named(section.study).schema.fields.values()))
    return page


def save_picture(name: str, widget: QWidget) -> None:
    path = DOCS / "pictures" / f"{name}.png"
    path.parent.mkdir(exist_ok=True)
    widget.grab().save(str(path))
    Image.open(path).convert("RGB").quantize(255, dither=Image.Dither.NONE).save(path, optimize=True)


def main() -> None:
    (DOCS / "fields.md").write_text(fields_page(), encoding="utf-8")
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    QApplication.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
    application = QApplication([])
    with tempfile.TemporaryDirectory() as folder, places.kept_in(Path(folder)):
        configure(application)
        remember_operator("Demo")
        window = make_window()
        window.resize(1340, 740)
        window.show()
        tour = Tour(window, Path(folder))
        tour.wait()
        tour.start_import(sections()[0])
        save_picture("import", tour.front)
        tour.front.reject()
        for section in sections():
            window.act.try_demo(section.study)
            tour.wait()
            tour.visit(section, section.answer_page)
            save_picture(section.study, window)
            if section.study == "embryo":
                tour.visit(section, "Outlook")
                save_picture("outlook", window)
            if f"{section.study}-evidence" in (DOCS / section.manual_page).read_text(encoding="utf-8"):
                tour.visit(section, "Evidence")
                save_picture(f"{section.study}-evidence", window)
        window.close()


if __name__ == "__main__":
    main()
