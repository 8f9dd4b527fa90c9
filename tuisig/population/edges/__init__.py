"""The user's own network: from a file's bytes to the links that it names, and from those to an `EdgeList`."""

from tuisig.population.edges.edge_list import EdgeList
from tuisig.population.edges.files import MOST_BYTES, graph_file, read_edges, was_misread
from tuisig.population.edges.reading import Format, Reading

__all__ = ["MOST_BYTES", "EdgeList", "Format", "Reading", "graph_file", "read_edges", "was_misread"]
