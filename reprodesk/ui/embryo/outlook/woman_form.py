"""The boxes in which a woman is described before a retrieval. Nothing in them is stored."""

from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QFormLayout, QGridLayout, QLineEdit

from reprodesk.engine.core.language import number, tr
from reprodesk.engine.embryo.data.fields import FIELDS
from reprodesk.engine.embryo.model.yields.retrievals import AMH, BLASTOCYSTS, FOLLICLES, MOST_EARLIER, OOCYTES
from reprodesk.engine.embryo.outlook.consultation import Consultation
from reprodesk.engine.embryo.outlook.forecast_woman import Earlier, Woman
from reprodesk.engine.embryo.records.cell_reading import read_number
from reprodesk.ui.pieces import Card, as_link
from reprodesk.ui.tokens import GAP, SMALL_GAP
from reprodesk.ui.widgets import STRETCH, across, button, caption, label, named

_WIDTH = 340
# Each attribute of Woman, or of Earlier, with the field that its box is read as.
_HERS = {"age": "age", "amh": AMH, "follicles": FOLLICLES, "bmi": "bmi", "donor_age": "donor_age"}
_EARLIER = {"age": "age", "oocytes": OOCYTES, "blastocysts": BLASTOCYSTS, "usable": "usable_blastocysts"}
_HEADINGS = (tr("Age then"), tr("Oocytes"), tr("Blastocysts"), tr("Usable##embryos"))


class WomanForm(Card):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("About her"))
        self.setFixedWidth(_WIDTH)
        self._recorded: tuple[Earlier, ...] = ()
        self.source = label(role="faint")
        self.parts.addLayout(self._her_boxes())
        self.parts.addWidget(self.source)
        self.parts.addSpacing(GAP)
        self.parts.addLayout(across(label(tr("Earlier retrievals"), "heading", wrap=False), STRETCH))
        self.parts.addLayout(self._earlier_boxes())
        self._add = as_link(button(tr("&Add one"), self._add_earlier))
        self.parts.addLayout(across(self._add, STRETCH))
        self.parts.addStretch(1)
        self.parts.setSpacing(SMALL_GAP)

    def _her_boxes(self) -> QFormLayout:
        rows = QFormLayout(verticalSpacing=SMALL_GAP, horizontalSpacing=GAP)
        self.boxes = {name: self._box() for name in _HERS}
        for name, field in _HERS.items():
            rows.addRow(caption(FIELDS[field].heading, self.boxes[name]), self.boxes[name])
        self.eggs = QComboBox()
        self.eggs.addItems([tr("Her own##eggs"), tr("Donated##eggs")])
        self.eggs.activated.connect(self.changed)
        rows.addRow(caption(tr("Eggs"), self.eggs), self.eggs)
        return rows

    def _earlier_boxes(self) -> QGridLayout:
        grid = QGridLayout()
        grid.setSpacing(SMALL_GAP // 2)
        self._headings = [label(each, "faint", wrap=False) for each in _HEADINGS]
        self.earlier = [{name: self._box() for name in _EARLIER} for _ in range(MOST_EARLIER)]
        for column, (name, heading) in enumerate(zip(_EARLIER, self._headings, strict=True)):
            grid.addWidget(heading, 0, column)
            grid.setColumnStretch(column, 1)
            for row, boxes in enumerate(self.earlier, 1):
                spoken = tr("{what}, earlier retrieval {number}", what=heading.text(), number=row)
                grid.addWidget(named(boxes[name], spoken), row, column)
        return grid

    def _box(self) -> QLineEdit:
        box = QLineEdit()
        box.textEdited.connect(self.changed)
        return box

    def fill(self, consultation: Consultation) -> None:
        """Every box, so that nothing is left of the last woman."""
        woman = consultation.woman
        self._recorded = woman.earlier
        _put(woman, self.boxes)
        for boxes, earlier in zip(self.earlier, self._with_blanks, strict=True):
            _put(earlier, boxes)
        self.eggs.setCurrentIndex(int(consultation.is_donated))
        self.source.setText(consultation.source)
        self._show_rows(len(woman.earlier))

    @property
    def _with_blanks(self) -> list[Earlier]:
        return [*self._recorded, *[Earlier()] * (MOST_EARLIER - len(self._recorded))]

    def _show_rows(self, count: int) -> None:
        self._rows_shown = count
        for heading in self._headings:
            heading.setVisible(count > 0)
        for row, boxes in enumerate(self.earlier):
            for box in boxes.values():
                box.setVisible(row < count)
        self._add.setVisible(count < MOST_EARLIER)

    def _add_earlier(self) -> None:
        self._show_rows(self._rows_shown + 1)
        self.earlier[self._rows_shown - 1]["age"].setFocus()

    @property
    def is_donated(self) -> bool:
        return self.eggs.currentIndex() == 1

    def woman(self) -> Woman:
        """It refuses what cannot be read. An earlier retrieval counts once it has one of its numbers."""
        rows = zip(self._with_blanks, self.earlier, strict=True)
        earlier = [replace(recorded, **_read(_EARLIER, boxes)) for recorded, boxes in rows]
        counted = [each for each in earlier if (each.oocytes, each.blastocysts, each.usable) != (None, None, None)]
        hers = _read(_HERS, self.boxes)
        return Woman(
            age=hers["age"],
            amh=hers["amh"],
            follicles=hers["follicles"],
            earlier=tuple(counted),
            bmi=hers["bmi"],
            donor_age=hers["donor_age"],
        )


def _put(values: Woman | Earlier, boxes: dict[str, QLineEdit]) -> None:
    for name, box in boxes.items():
        value = getattr(values, name)
        box.setText("" if value is None else number(round(value, 2)))


def _read(fields: dict[str, str], boxes: dict[str, QLineEdit]) -> dict[str, float | None]:
    return {name: read_number(FIELDS[field], boxes[name].text()) for name, field in fields.items()}
