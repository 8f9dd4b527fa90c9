"""Unpacks a network file, and hands it to the reader of its format."""

import bz2
import gzip
import io
import zlib
from pathlib import Path
from typing import Any

from tuisig.core.files import File, decode
from tuisig.errors import InputError
from tuisig.population.edges.cells import split_rows
from tuisig.population.edges.edge_list import EdgeList, edge_list
from tuisig.population.edges.graphs import read_graph
from tuisig.population.edges.matrices import read_matrix, read_matrix_market
from tuisig.population.edges.reading import NamedLinks, Reading
from tuisig.population.edges.tables import read_table

MOST_BYTES = 100 * 10**6
UNPACKERS = {".gz": gzip.open, ".bz2": bz2.open}
SUFFIXES = {f".{form}": form for form in ("adjlist", "graphml", "gml", "gexf", "pajek", "mtx")}
SUFFIXES |= {".net": "pajek", ".paj": "pajek"}
# How files start that a table's reader must not be given.
OPENINGS = {"mtx": "%%matrixmarket", "pajek": "*vertices", "gexf": "<gexf", "gml": "graph ["}


def read_edges(file: File, reading: Reading) -> EdgeList:
    try:
        return edge_list(_named_links(file, reading), file, reading)
    except MemoryError:
        raise InputError(f"{file.path}: there is not enough memory to read this network.") from None


def was_misread(file: File) -> bool:
    """Whether results that 0.1.0 made from this file need `edges_format: table_0_1`."""
    try:
        return read_edges(file, Reading()) != read_edges(file, Reading("table_0_1"))
    except InputError:
        return True


def graph_file(graph: Any) -> tuple[str, bytes]:
    """A networkx graph as a file's name and contents, with its nodes' names, its direction and its weights."""
    import networkx

    bare = networkx.empty_graph(map(str, graph), networkx.MultiDiGraph if graph.is_directed() else networkx.MultiGraph)
    if len(bare) < len(graph):
        raise InputError("Two nodes of the graph have the same name as text, such as 1 and '1'. Relabel them.")
    for one, other, weight in graph.edges(data="weight"):
        bare.add_edge(str(one), str(other), **({} if weight is None else {"weight": str(weight)}))
    data = io.BytesIO()
    networkx.write_graphml_xml(bare, data)
    return "network.graphml", data.getvalue()


def _named_links(file: File, reading: Reading) -> NamedLinks:
    path, data, suffix = file.path, file.data, file.path.suffix.lower()
    if suffix in UNPACKERS and not reading.is_as_first_released:
        data, suffix = _unpacked(data, path), Path(path.stem).suffix.lower()
    form = SUFFIXES.get(suffix, "table") if reading.edges_format == "auto" else reading.edges_format
    if form in ("table", "table_0_1", "matrix"):
        text = decode(data, path)
        if "<graphml" in text[:4096]:
            return _by_library(data, path, "graphml", reading)
        if reading.edges_format == "auto":
            _refuse_other_formats(text, path)
        rows = split_rows(text, path, reading)
        return read_matrix(rows, reading) if form == "matrix" else read_table(rows, reading)
    return _by_library(data, path, form, reading)


def _unpacked(data: bytes, path: Path) -> bytes:
    try:
        with UNPACKERS[path.suffix.lower()](io.BytesIO(data)) as packed:  # type: ignore[operator]
            data = bytes(packed.read(MOST_BYTES + 1))
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"{path}: this cannot be unpacked: {error}.") from None
    if len(data) > MOST_BYTES:
        raise InputError(f"{path}: unpacked, the file is over the limit of {MOST_BYTES // 10**6} MB.")
    return data


def _refuse_other_formats(text: str, path: Path) -> None:
    for line in text[:4096].lower().splitlines():
        for form, opening in OPENINGS.items():
            if line.lstrip().startswith(opening):
                raise InputError(f"{path}: this does not look like a table. Set edges_format: {form}.")


def _by_library(data: bytes, path: Path, form: str, reading: Reading) -> NamedLinks:
    try:
        return read_matrix_market(data, path, reading) if form == "mtx" else read_graph(data, path, form, reading)
    except (InputError, MemoryError):
        raise
    except Exception as error:  # the libraries' readers meet bad text with errors of every kind
        cause = str(error).rstrip(".")[:200] or "it ends too soon"
        raise InputError(f"{path}: this is not valid {form}: {cause}. For another format, set edges_format.") from None
