"""What a classifier sees of a state: the facts chosen for it, and what is worked out from them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from ..data.history import Snapshot
from ..data.states import Layout, State, Value
from ..data.table import Table, tabulate
from ..settings import ClassifierSettings, Formula


class WithFormulas(Mapping[str, Value]):
    """A state with more features, each worked out when it is asked for."""

    def __init__(self, state: State, formulas: Sequence[Formula]) -> None:
        self._state, self._formulas = state, {formula.name: formula for formula in formulas}

    def __getitem__(self, name: str) -> Value:
        formula = self._formulas.get(name)
        return self._state[name] if formula is None else formula.evaluate(self._state)

    def __iter__(self) -> Iterator[str]:
        return iter(dict.fromkeys([*self._state, *self._formulas]))

    def __len__(self) -> int:
        return len(list(iter(self)))


def chosen_table(snapshot: Snapshot, settings: ClassifierSettings) -> Table:
    table = tabulate(snapshot)
    if not (settings.features or settings.ignore):
        return table
    lines = [line for line, each in enumerate(table.features) if settings.sees(each.name)]
    layout, formulas = Layout(), settings.formulas
    rows = tuple(
        replace(row, state=layout.pack({each.name: each.evaluate(row.state) for each in formulas}))
        for row in snapshot.demonstrations
    )
    worked_out = tabulate(Snapshot(rows, tuple(layout.columns)))
    features = (*(table.features[line] for line in lines), *worked_out.features)
    return replace(
        table, features=features, values=np.vstack([table.values[lines], worked_out.values])
    )
