import re

import networkx as nx
import pandas as pd
import pytest

import tuisig
from tuisig.core.files import Files
from tuisig.population import edges as reader

PAIRS = [[0, 1], [0, 2], [1, 2], [2, 3]]


def read(folder, text):
    (folder / "links").write_bytes(text if isinstance(text, bytes) else text.encode())
    return read_edges(folder / "links")


def read_edges(path):
    return Files().read(str(path), reader.MOST_BYTES, reader.read_edges, reader.Reading())


@pytest.mark.parametrize(
    "text",
    [
        "1 2\n1 3\n2 3\n3 10\n",
        "# made by hand\n\n3\t10\n2\t1\n 1\t3 \n2\t3 # again\n3\t2",
        "1 2 {}\n1 3 {'weight': 2, 'kind': 'a'}\n2 3 {}\n3 10 {}\n",
        "1 2 0.5\n1 3 1.5\n2 3 1\n3 1e+01 2\n",
        "1,2.0\n1,3\n2,3\n3,10\n,\n",
        "Source,Target,Type,Id\n1,2,Undirected,0\n1,3,Undirected,1\n2,3,Undirected,2\n3,10,Undirected,3\n",
        "who;whom\r\n1;2\r\n1;3\r\n2;3\r\n3;10\r\n".encode("utf-8-sig"),
        "sep=;\nMy network;\nfrom;to\nAnn Lee;Bo\nAnn Lee;Cé\nBo;Ce\u0301\nCé;Di\n",
        "from\tto\nAnn\tBo\nAnn\tCy\nBo\tCy\nCy\tDi\n".encode("utf-16"),
        'Ann, Bo\nAnn, "Cy, Jr"\nBo, "Cy, Jr"\n"Cy, Jr", Di\n',
        '"","V1","V2"\n"1","a","b"\n"2","a","c"\n"3","b","c"\n"4","c","d"\n',
        '"from" "to"\n"1" "a" "b"\n"2" "a" "c"\n"3" "b" "c"\n"4" "c" "d"\n',
        ",0,1\n0,1,2\n1,1,3\n2,2,3\n3,3,10\n",
        "('a', 'b')\n('a', 'c')\n('b', 'c')\n('c', 'd')\n",
        "time,i,j\n20,1,2\n20,1,3\n40,2,3\n40,3,4\n",
        "source,target\n1.1,1.10\n1.1,1.2\n1.10,1.2\n1.2,1.3\n",
        "v1 v2\nv1 v3\nv2 v3\nv3 v4\n",
    ],
)
def test_edge_lists_as_tools_save_them(tmp_path, text):
    assert read(tmp_path, text).pairs.tolist() == PAIRS


@pytest.mark.parametrize(
    "write",
    [
        nx.write_edgelist,
        nx.write_weighted_edgelist,
        nx.write_graphml,
        lambda graph, path: nx.to_pandas_edgelist(graph).to_csv(path),
        lambda graph, path: pd.DataFrame(graph.edges).to_csv(path),
    ],
)
def test_files_written_by_the_tools_themselves(tmp_path, write):
    graph = nx.karate_club_graph()
    write(graph, tmp_path / "club")
    edges = read_edges(tmp_path / "club")
    assert edges.pairs.tolist() == sorted(map(list, graph.edges)) and edges.names[33] == "33"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("# nothing\n", "no links"),
        ("a b\nb b\n", "line 2: b is linked to itself"),
        ("1,2\n2,3\n4\n", "line 3: a link needs two agents"),
        ("from,to\na,b\nb,NA\n", "line 3: a link needs two agents"),
        ("who whom\na b\nb c\n", "line 1: is 'who whom' a header or a link?"),
        ("Ann Lee Bo Ray\nAnn Lee Cy Young\n", "line 1: which two columns"),
        ("1 5 6\n2 5 7\n3 6 7\n", "agents or row numbers"),
        ("year,a,b\n2001,1,2\n2001,2,3\n", "line 1: which two columns"),
        ("0,1\n5,6\n6,7\n7,5\n", "line 1: is '0 1' a header or a link?"),
        ("5 4\n0 1\n1 2\n2 3\n3 4\n", "line 1: is '5 4' a header or a link?"),
        ("0 1 2 3\n1 2 4\n2 3\n", "line 1: this has more than the 2 columns"),
        ("source target\nAnn Lee Bo Ray\n", "line 2: this has more than the 2 columns"),
        ("Ann,Bo\nBo,Cy\nann,Cy\n", "line 3: is 'ann' the same agent as 'Ann'?"),
        ("1,2\n2,3\n3,4\nca. 4,1\n", "line 4: all agents are numbers but 'ca. 4'"),
        ("1,2\n#REF!,3\n2,3\n", "line 2: a link needs two agents"),
        ("<graphml><graph", "not valid GraphML"),
        ("\n".join(nx.generate_graphml(nx.Graph({0: [1], 2: []}))), "2 has no link"),
    ],
)
def test_doubtful_files_are_refused(tmp_path, text, message):
    with pytest.raises(tuisig.InputError, match=re.escape(message)):
        read(tmp_path, text)


def test_edges_are_relative_to_the_experiment_and_name_the_agents(tmp_path):
    (tmp_path / "club.csv").write_text("from,to,weight\nAnn,Bo,2\nBo,Cy,1\nCy,Ann,1\n")
    (tmp_path / "a.yaml").write_text("model: elg\nnetwork: file\nedges: club.csv\n")
    results = tuisig.run(tmp_path / "a.yaml")
    assert results.languages["agent"].tolist() == ["Ann", "Bo", "Cy"]
    assert results.experiment.warnings == ["club.csv has 3 agents and 3 links. Weights and other columns are not read."]
    (tmp_path / "club.csv").write_text("from,to\nAnn,Bo\nBo,Cy\n")
    assert tuisig.load(tmp_path / "a.yaml").fingerprint != results.experiment.fingerprint


def test_results_keep_the_names_of_edge_files(cwd):
    (cwd / "old").mkdir()
    for name, text in {"a.csv": "1 2\n2 3", "old/a.csv": "1 2\n1 3", "runs.csv": "from to\n1 2\n3 4"}.items():
        (cwd / name).write_text(text)
    source = {"model": "elg", "network": "file", "sweep": {"edges": ["a.csv", "old/a.csv", "runs.csv"]}}
    results = tuisig.run(source, out="out", report=False)
    assert (
        list(results.runs["edges"])
        == list(tuisig.read("out").runs["edges"])
        == ["a.csv", "other-a.csv", "other-runs.csv"]
    )
    assert "in 2 unconnected parts" in results.experiment.warnings[2]
