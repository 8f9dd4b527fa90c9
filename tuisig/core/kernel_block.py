"""A block that one kernel advances and another measures, so that a series needs no Python between its points."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tuisig.core.arrays import Integers
from tuisig.core.block import Block, Flags, P, Relay
from tuisig.core.compiling import entry_of
from tuisig.core.simd.addresses import Addresses
from tuisig.core.simd.spans import Span


class Rows(NamedTuple):
    measured: Span  # [run]: a record with a field for each of `all_measures`
    wanted: Span  # [run]: whether to fill it in
    watched: Span  # [run]: whether to bring the marks up to date; true of all that are wanted


class KernelBlock(Block[P]):
    """In its kernels, each field of `arrays`, `survey` and `Rows` is a span.

    `_player(arrays, start, until)` does the work of `_run`, and `_surveyor(arrays, survey, rows)` that of `_measure`.
    Each returns True, or False to be called again after `_attend` or `_widen_survey`.
    """

    survey: Any  # a named tuple of what measuring finds beside the measures, such as `marks`, and its working space
    _player: Callable[[Any, int, int], bool]
    _surveyor: Callable[[Any, Any, Any], bool]
    _arrays_table: Addresses | None = None
    _survey_table: Addresses | None = None
    _rows_table: Addresses | None = None

    @property
    def addresses(self) -> Any:
        """`arrays`, as kernels take them."""
        if self._arrays_table is None or self._arrays_table.arrays is not self.arrays:
            divided = self._divided_by_run()
            self._arrays_table = Addresses(self.arrays, len(self.runs) if divided else 1, divided)
        return self._arrays_table

    @property
    def _measuring(self) -> tuple[Any, Any, Any]:
        if self._survey_table is None or self._survey_table.arrays is not self.survey:
            self._survey_table = Addresses(self.survey)
        self._rows_table = self._rows_table or Addresses(Rows(self._measured, self.wanted, self.watched))
        return self.addresses, self._survey_table, self._rows_table

    def _run(self, until: int) -> None:
        while not self._player(self.addresses, self.step, until):
            self._attend()

    def _measure(self, measured: NDArray[np.void], wanted: Flags) -> None:
        self.wanted[:] = self.watched[:] = wanted
        while not self._surveyor(*self._measuring):
            self._widen_survey()

    def relay(self) -> Relay | None:
        if not self._kernel_measures_all():
            return None
        arrays, survey, rows = self._measuring
        return Relay(
            player=entry_of(self._player, arrays, 0, 0),
            surveyor=entry_of(self._surveyor, arrays, survey, rows),
            arrays=arrays.address,
            survey=survey.address,
            rows=rows.address,
            last_step=min(self.next_change, self._next_test) - 1,
        )

    def marks(self) -> Integers:
        marks: Integers = self.survey.marks
        return marks

    def _kernel_measures_all(self) -> bool:
        return len(self.kernel_columns) == len(self._columns)

    def _divided_by_run(self) -> tuple[str, ...]:
        """The arrays that `part_of(arrays, run)` narrows to a run's own part."""
        return ()

    def _attend(self) -> None:
        """Makes the room that the player lacks, or raises what it has found wrong."""
        raise NotImplementedError

    def _widen_survey(self) -> None:
        raise NotImplementedError
