"""The formats that networkx reads."""

import io
import re
from pathlib import Path
from typing import Any

from tuisig.core.files import decode
from tuisig.errors import InputError
from tuisig.population.edges.reading import WEIGHT_TITLES, NamedLinks, Reading


def read_graph(data: bytes, path: Path, form: str, reading: Reading) -> NamedLinks:
    import networkx

    if form == "graphml":
        graph = networkx.read_graphml(io.BytesIO(data))
    elif form == "gexf":
        graph = networkx.read_gexf(io.BytesIO(data))
    elif form == "gml":
        # Published files repeat links without saying that they may.
        text = re.sub(r"^\s*multigraph\s+\d", "", decode(data, path), flags=re.M)
        graph = networkx.parse_gml(re.sub(r"\bgraph\s*\[", "graph [ multigraph 1 ", text, count=1), label=None)
    elif form == "pajek":
        graph = _pajek(decode(data, path), path, reading)
    else:
        lines = [line for line in decode(data, path).splitlines() if line.partition("#")[0].strip()]
        graph = networkx.parse_adjlist(lines, create_using=networkx.DiGraph if reading.directed else networkx.Graph)
    if reading.directed and not graph.is_directed():
        raise InputError(f"{path}: its links have no direction, so directed: true has no meaning for it.")

    names = {node: str(node) for node in graph}
    labels = {node: str(label) for node, label in graph.nodes(data="label") if label not in (None, "")}
    if form in ("gml", "gexf") and len(set(labels.values())) == len(graph):
        names = labels
    links = list(graph.edges(data=True))
    defaults = graph.graph.get("edge_default", {})
    found = {str(key).lower(): key for *_, attributes in [(defaults,), *links] for key in attributes}
    weight = next((found[title] for title in WEIGHT_TITLES if title in found), None)
    return NamedLinks(
        path,
        [names[one] for one, _, _ in links],
        [names[other] for _, other, _ in links],
        weights=[attributes.get(weight, defaults.get(weight, 1)) for *_, attributes in links] if weight else None,
        declared_agents=graph.graph["declared_agents"] if form == "pajek" else len(graph),
        has_extra_data=any(attributes.get(weight, 1) != 1 for *_, attributes in links),
        has_direction=graph.is_directed() and form != "adjlist",
    )


def _pajek(text: str, path: Path, reading: Reading) -> Any:
    """Keeps from networkx the forms that it would misread without a word."""
    import networkx

    lines = [line.strip() for line in text.splitlines() if line.strip() and not line.lstrip().startswith("%")]
    text = "\n".join(lines)
    vertices = re.search(r"^\*vertices\s+(\d+).*\n", text, re.I | re.M)
    if not vertices:
        raise ValueError("it has no line that starts with *Vertices")
    count, sections = int(vertices[1]), re.findall(r"^\*(edges|arcs)\b.*\n(?!\*)", text.lower(), re.M)
    if re.search(r"^\*(edges|arcs)list", text, re.I | re.M) or (reading.directed and len(set(sections)) > 1):
        raise InputError(
            f"{path}: tuisig reads neither *Edgeslist nor *Arcslist, nor *Arcs mixed with *Edges by direction."
        )
    body = re.sub(r"^\*(edges|arcs)\b.*\n(?=\*)", "", text[vertices.end() :], flags=re.I | re.M)  # empty sections
    if body.startswith("*"):  # the vertices are only counted
        used = sorted({int(end) for ends in re.findall(r"^(\d+)\s+(\d+)", body, re.M) for end in ends})
        graph = networkx.parse_pajek("\n".join([f"*vertices {len(used)}", *(f"{i} {i}" for i in used), body]))
    else:
        graph = networkx.parse_pajek(f"*vertices {count}\n{body}")
        if len(graph) != count:
            raise ValueError(f"it declares {count:,} vertices, but has {len(graph):,} different names")
    graph.graph["declared_agents"] = count
    return graph
