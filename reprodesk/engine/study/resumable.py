"""Experiments that are many trials, and so can be stopped and carried on later."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor, as_completed
from typing import Any, ClassVar, Generic, TypeVar

from reprodesk.engine.core.fingerprints import first_part
from reprodesk.engine.core.jobs import Job, cores
from reprodesk.engine.reports.evidence import Section

T = TypeVar("T")  # what a study needs to know to run one trial
Done = Mapping[str, Any]  # the outcomes of trials by key, in a form that JSON can keep
Finished = Callable[[str, Any], object]  # is given each key and outcome, to store them


class ResumableRun(ABC, Generic[T]):
    """A list of trials, of which only those with no stored outcome are run."""

    on_all_cores: ClassVar[bool] = False  # worth it where the trials let go of the interpreter, as LightGBM does

    @property
    @abstractmethod
    def trials(self) -> Mapping[str, T]:
        """In the order to run them. A key names all that its outcome depends on, the data included."""

    @abstractmethod
    def outcome(self, trial: T, job: Job) -> Any: ...

    @abstractmethod
    def seconds_for(self, trials: list[T], job: Job) -> float:
        """An estimate, for at least one trial."""

    @abstractmethod
    def progress(self, count: int, total: int) -> str:
        """What to show once `count` trials have finished."""

    @abstractmethod
    def section(self, done: Done) -> Section: ...

    def failed(self, outcome: Any) -> bool:
        """A trial that failed is run again."""
        return False

    def remaining(self, done: Done) -> list[str]:
        found = self._found_in(done)
        return [key for key in self.trials if key not in found or self.failed(found[key])]

    def outcomes(self, done: Done) -> list[tuple[T, Any]]:
        """Each trial that has been run, with its outcome."""
        return [(self.trials[key], outcome) for key, outcome in self._found_in(done).items()]

    def _found_in(self, done: Done) -> Done:
        """A key begins with the data's fingerprint. Those of earlier formats have only its first part."""
        found = {}
        for key in self.trials:
            data, _, trial = key.partition(" ")
            stored_as = key if key in done else f"{first_part(data)} {trial}"
            if stored_as in done:
                found[key] = done[stored_as]
        return found

    def seconds_left(self, done: Done, job: Job) -> float:
        trials = [self.trials[key] for key in self.remaining(done)]
        return self.seconds_for(trials, job) if trials else 0

    def run(self, done: Done, finished: Finished, job: Job) -> None:
        run = self._run_side_by_side if self.on_all_cores else self._run_in_turn
        run(self.remaining(done), finished, job)

    def _run_in_turn(self, keys: list[str], finished: Finished, job: Job) -> None:
        total = len(self.trials)
        for count, key in enumerate(keys, total - len(keys)):
            step = job.step(self.progress(count, total), count, total)
            finished(key, self.outcome(self.trials[key], step))

    def _run_side_by_side(self, keys: list[str], finished: Finished, job: Job) -> None:
        total = len(self.trials)
        count = total - len(keys)
        job.report(self.progress(count, total), count / total)
        with ThreadPoolExecutor(cores()) as pool:
            running = {pool.submit(self.outcome, self.trials[key], job.quietly()): key for key in keys}
            try:
                for trial in as_completed(running):
                    finished(running[trial], trial.result())
                    count += 1
                    job.report(self.progress(count, total), count / total)
            finally:
                pool.shutdown(cancel_futures=True)


def seconds_taken(call: Callable[[], object]) -> float:
    start = time.perf_counter()
    call()
    return time.perf_counter() - start
