"""Rewrite the manual's table of fields from their declarations, and its screenshots from the real window."""

import subprocess
import sys
from pathlib import Path

from reprodesk.engine.core.fields import Field, Role
from reprodesk.engine.studies import study_named
from reprodesk.ui.language import NAMES
from reprodesk.ui.sections import sections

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


def main() -> None:
    (DOCS / "fields.md").write_text(fields_page(), encoding="utf-8")
    for code in NAMES:  # a process has one language
        subprocess.run([sys.executable, "-m", "scripts.take_pictures", code], cwd=DOCS.parent, check=True)


if __name__ == "__main__":
    main()
