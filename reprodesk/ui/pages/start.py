"""The first screen of a study."""

from collections.abc import Sequence

from PySide6.QtWidgets import QPushButton

from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import disclaimer
from reprodesk.ui.actions import Actions
from reprodesk.ui.sections import SidebarSection
from reprodesk.ui.widgets import Signpost, button


class StartPage(Signpost):
    def __init__(self, section: SidebarSection, actions: Actions, others: Sequence[QPushButton] = ()) -> None:
        super().__init__(
            section.purpose,
            section.needs,
            button(tr("&Import a spreadsheet…"), lambda: actions.import_files(section.study), main=True),
            button(tr("Try with &demo data"), lambda: actions.try_demo(section.study)),
            button(tr("Save a blank &template…"), lambda: actions.save_template(section.study)),
            *others,
            footnote=tr("You can also drop files onto this window.") + f"\n{disclaimer()}",
        )
