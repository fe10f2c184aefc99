"""Before a retrieval: the form, and the forecast that follows it as it is typed."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.language import tr
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.model.trained import Model
from reprodesk.engine.embryo.model.yields.retrievals import AMH, FOLLICLES
from reprodesk.engine.embryo.outlook.consultation import NEW_WOMAN, Consultation, went_by
from reprodesk.engine.embryo.outlook.couple_words import CoupleWords, of_a_retrieval
from reprodesk.engine.embryo.outlook.forecast_woman import EitherEggs, Woman, forecast_woman
from reprodesk.ui.embryo.outlook.forecast_cards import ForecastCards
from reprodesk.ui.embryo.outlook.woman_form import WomanForm
from reprodesk.ui.tokens import GAP
from reprodesk.ui.unpainted import Unpainted
from reprodesk.ui.widgets import across
from reprodesk.ui.worker import Worker


class RetrievalTab(QWidget):
    def __init__(self, worker: Worker, for_the_couple: Callable[[CoupleWords, str], object]) -> None:
        """`for_the_couple` takes the page's words, and the facts that they went by."""
        super().__init__()
        self._worker = worker
        self._for_the_couple = for_the_couple
        self._model: Model | None = None
        self._patient: Record | None = None
        self._page: tuple[CoupleWords, str] | None = None
        self.form = WomanForm()
        self.cards = ForecastCards(self._open_page)
        self._unpainted = Unpainted(self.cards)
        self.form.changed.connect(self._forecast)
        parts = across(self.form, (self.cards, 1))
        parts.setContentsMargins(0, GAP, 0, 0)
        self.setLayout(parts)
        self.forget()

    def forget(self) -> None:
        """All of the last woman."""
        self._filled_from: Consultation | None = None
        self.form.fill(NEW_WOMAN)
        self.wait()

    def wait(self) -> None:
        """For `start`, since the model or her record has changed."""
        self._model = None
        self.form.setEnabled(False)
        self._say("")

    @property
    def is_waiting(self) -> bool:
        return self._model is None

    def start(self, model: Model, patient: Record | None, consultation: Consultation) -> None:
        """What was typed stays, unless the record now says something else of her."""
        self._model = model
        self._patient = patient
        if consultation != self._filled_from:
            self._filled_from = consultation
            self.form.fill(consultation)
        self.form.setEnabled(True)
        self._forecast()

    def _say(self, reason: str, detail: str = "") -> None:
        self._worker.drop(self)
        self._page = None
        self.cards.say(reason, detail)

    def _refuse(self, why: str) -> None:
        self._say(tr("No forecast"), why)
        self.cards.answer.set_edge("warning")
        self._unpainted.end()

    def _forecast(self) -> None:
        model = self._model
        patient = self._patient
        if model is None:
            return
        try:
            woman = self.form.woman()
        except Refusal as refusal:
            self._refuse(str(refusal))
            return
        if woman.age is None:
            self._say(tr("Type her age"), tr("Her AMH, follicle count and earlier retrievals narrow the ranges."))
            return
        self._unpainted.begin()
        self._say("")
        show = partial(self._show, woman, self.form.is_donated)
        self._worker.run(
            lambda _: forecast_woman(model, woman, patient), show, quick=True, topic=self, refused=self._refuse
        )

    def _show(self, woman: Woman, is_donated: bool, either: EitherEggs) -> None:
        forecast = either.donated if is_donated else either.own
        beside = None if is_donated else either.donated
        facts = went_by({"age": woman.age, AMH: woman.amh, FOLLICLES: woman.follicles}, is_donated, len(woman.earlier))
        self.cards.show_forecast(forecast, is_donated, beside)
        words = of_a_retrieval(forecast, is_donated, beside)
        self._page = (words, facts) if words else None
        self._unpainted.end()

    def _open_page(self) -> None:
        if self._page:
            self._for_the_couple(*self._page)
