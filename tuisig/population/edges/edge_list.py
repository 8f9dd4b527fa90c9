"""A file's network as a model takes it: agents by number, and each link once."""

import hashlib
import math
import re
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from tuisig.core.arrays import Integers, Reals
from tuisig.core.files import Attachment, File
from tuisig.errors import InputError
from tuisig.population.edges.names import number_agents
from tuisig.population.edges.reading import NamedLinks, Reading

LARGEST_LINK_WEIGHT = 1e100


@dataclass(frozen=True, eq=False)
class EdgeList(Attachment):
    """Agents are numbered in the order of their names, whatever the order of rows."""

    names: tuple[str, ...] = field(repr=False)
    pairs: Integers = field(repr=False)  # [link, end], sorted; the lower end is first unless it is directed
    weights: Reals | None = field(repr=False)
    is_directed: bool
    file: File
    is_table: bool
    remarks: tuple[str, ...]  # on what in the file is not in the network

    def __eq__(self, other: object) -> bool:
        return isinstance(other, EdgeList) and self.identity == other.identity

    def __hash__(self) -> int:
        return hash(self.identity)

    @cached_property
    def digest(self) -> str:
        """Stands for the links alone, so that renaming the file or saving it another way changes no run."""
        # The text of a tuple of pairs, which released streams were made from.
        text = ", ".join(["(%d, %d)"] * len(self.pairs)) % tuple(self.pairs.ravel().tolist())
        text = f"({text})" if len(self.pairs) > 1 else f"({text},)"
        weights = b"" if self.weights is None else self.weights.astype("<f8").tobytes()
        return hashlib.sha256(text.encode() + weights).hexdigest()

    @cached_property
    def identity(self) -> str:
        return hashlib.sha256(repr((self.digest, self.names)).encode()).hexdigest()

    @cached_property
    def structure(self) -> tuple[int, bool]:
        """Its number of unconnected parts, and whether it is bipartite, with directions ignored."""
        agents, (ones, others) = len(self.names), self.pairs.T
        parts = _parts(ones, others, agents)
        # Give each agent a twin, and let every link cross between the two sets. Just the bipartite parts fall in two.
        crossed = _parts(np.concatenate([ones, others]), np.concatenate([others, ones]) + agents, 2 * agents)
        return parts, crossed == 2 * parts

    @property
    def description(self) -> str:
        """What was read, so that the user can see if it is not what they meant."""
        kind = ("weighted " if self.weights is not None else "") + ("directed " if self.is_directed else "")
        size = f"{self.file.copy_name} has {len(self.names):,} agents and {_counted(len(self.pairs), kind + 'link')}"
        if self.structure[0] > 1:
            size += f" in {self.structure[0]:,} unconnected parts"
        return " ".join([f"{size}.", *self.remarks])


def edge_list(links: NamedLinks, file: File, reading: Reading) -> EdgeList:
    if not links.ones:
        raise InputError(f"{file.path}: the file has no links.")
    names, ends = number_agents(links, reading)
    weights = _weights(links) if reading.weighted else np.ones(len(ends))
    is_self_link = ends[:, 0] == ends[:, 1]
    is_kept = ~is_self_link & (weights > 0)
    if not is_kept.any():
        raise InputError(f"{file.path}: the file has no links but self-links or those of weight 0.")
    ends, weights = ends[is_kept], weights[is_kept]
    has_link = np.bincount(ends.ravel(), minlength=len(names)) > 0
    agents = int(has_link.sum())
    ones, others = (np.cumsum(has_link) - 1)[ends].T
    if not reading.directed:
        ones, others = np.minimum(ones, others), np.maximum(ones, others)
    codes, link_of_row = np.unique(ones * agents + others, return_inverse=True)
    pairs = np.column_stack(np.divmod(codes, agents))
    totals = None
    if reading.weighted:
        rising = np.argsort(weights)  # so that the order of rows cannot change how a sum is rounded
        totals = np.bincount(link_of_row[rising], weights[rising]).astype(np.float64)

    left_out = [
        _counted(int(is_self_link.sum()), "self-link"),
        _counted(int((~is_kept & ~is_self_link).sum()), "link", " of weight 0"),
        _counted(max(links.declared_agents, len(names)) - agents, "agent", " with no link"),
        _counted(links.skipped_lines, "line", " of comments or titles"),
    ]
    remarks = [f"Left out: {', '.join(filter(None, left_out))}."] if any(left_out) else []
    remarks += _remarks(links, reading, pairs, totals, agents)
    kept_names = tuple(name for name, is_linked in zip(names, has_link.tolist(), strict=True) if is_linked)
    return EdgeList(kept_names, pairs, totals, reading.directed, file, links.lines is not None, tuple(remarks))


def _remarks(links: NamedLinks, reading: Reading, pairs: Integers, weights: Reals | None, agents: int) -> list[str]:
    remarks = []
    if weights is None and links.has_extra_data:
        remarks.append("Weights and other columns are not read.")
    if weights is not None and weights.min() == weights.max():
        remarks.append("All weights are equal.")
    if links.has_direction and not reading.directed:
        remarks.append("Directions are not read.")
    if reading.directed:
        for end, verb in enumerate(("speak", "hear")):
            if idle := agents - np.count_nonzero(np.bincount(pairs[:, end])):
                remarks.append(f"{_counted(int(idle), 'agent')} will never {verb}.")
    return remarks


def _weights(links: NamedLinks) -> Reals:
    if links.weights is None:
        return np.ones(len(links.ones))
    cells = [*map(str, links.weights)]
    distinct = set(cells)
    with_comma = [cell for cell in distinct if "," in cell]
    if with_comma and all(re.fullmatch(r"[1-9]\d{0,2},\d{3}", cell) for cell in with_comma):
        link = cells.index(min(with_comma))
        raise links.error(link, f"is the comma in {cells[link]} a decimal mark? Write weights with a point or no mark.")
    with_point = [cell for cell in distinct if "." in cell]
    if with_comma and with_point:
        link = cells.index(min(with_point))
        raise links.error(link, f"is the point in {cells[link]} a decimal mark, as the comma in {min(with_comma)} is?")
    numbers = {cell: _weight(cell) for cell in distinct}
    weights = np.fromiter(map(numbers.__getitem__, cells), np.float64, len(cells))
    for link in np.flatnonzero(~((weights >= 0) & (weights <= LARGEST_LINK_WEIGHT)))[:1].tolist():
        raise links.error(link, f"a weight must be a number from 0 to {LARGEST_LINK_WEIGHT:g}; found {cells[link]!r}.")
    return weights


def _weight(cell: str) -> float:
    """From a number, or from what is left of networkx's attributes: {2}, or {} for no weight."""
    try:
        return 1 if cell == "{}" else float(cell.strip("{}").replace(",", "."))
    except ValueError:
        return math.nan


def _parts(ones: Integers, others: Integers, agents: int) -> int:
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    matrix = coo_array((np.ones(len(ones)), (ones, others)), shape=(agents, agents))
    return int(connected_components(matrix, directed=False, return_labels=False))


def _counted(count: int, noun: str, rest: str = "") -> str:
    """Empty for none."""
    if count == 0:
        return ""
    return f"1 {noun}{rest}" if count == 1 else f"{count:,} {noun}s{rest}"
