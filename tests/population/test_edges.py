import bz2
import gzip
import hashlib
import io
import pickle
import random
import re
from collections import Counter
from pathlib import Path

import networkx as nx
import pandas as pd
import pytest
import scipy.io

import tuisig
from tuisig.core.files import File
from tuisig.population.edges import MOST_BYTES, Reading, graph_file, read_edges, was_misread

PAIRS = [[0, 1], [0, 2], [1, 2], [2, 3]]


def file_of(text, name="links"):
    return File(Path(name), text if isinstance(text, bytes) else text.encode(), name)


def read(text, name="links", **keys):
    return read_edges(file_of(text, name), Reading(**keys))


def named(edges):
    """Each link by its ends' names, with its weight."""
    weights = [1] * len(edges.pairs) if edges.weights is None else edges.weights
    return {(edges.names[a], edges.names[b]): weight for (a, b), weight in zip(edges.pairs, weights, strict=True)}


@pytest.mark.parametrize(
    "text",
    [
        "1 2\n1 3\n2 3\n3 10\n",
        "# made by hand\n\n3\t10\n2\t1\n 1\t3 \n2\t3 # again\n3\t2\n#7\t8",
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
        "#one,other\nAnn,Bo # friends, once\nAnn,Cy\n#Ann,Di\nBo,Cy\nCy,Di # new\n",
    ],
)
def test_tables_that_the_first_release_read_are_the_same_network(text):
    assert read(text).pairs.tolist() == PAIRS
    assert read(text).digest == hashlib.sha256(b"((0, 1), (0, 2), (1, 2), (2, 3))").hexdigest()
    assert not was_misread(file_of(text))


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("(0, 1) (0, 2) {}\n(0, 1) (1, 1) {}\n(0, 2) (1, 1) {}\n(1, 1) (1, 2) {}\n", "(0, 1)|(0, 2)|(1, 1)|(1, 2)"),
        ("from,to\n#art,#bees\n#art,cy\ncy,#bees\ndi,cy\n", "#art|#bees|cy|di"),
        ("from,to\nCell # 1,Cell # 2\nDi,Cell # 1\nDi,Cell # 2\nDi,Ed\n", "Cell # 1|Cell # 2|Di|Ed"),
        ("from,to\na,b\na,c\nfrom,to\nb,c\nc,d\n", "a|b|c|d"),
        ("a b 0,5\na c 1,5\nb c 2,25\nc d 1\n", "a|b|c|d"),
    ],
)
def test_tables_that_it_misread_are_put_right_but_its_results_can_still_be_opened(text, names):
    edges = read(text)
    assert edges.pairs.tolist() == PAIRS and "|".join(edges.names) == names
    assert was_misread(file_of(text))


@pytest.mark.parametrize(
    ("text", "links"),
    [
        ("from,to\nAl,#x\n#x,#y\nAl,Cell # 1\n", [("#x", "Al"), ("Al", "Cell")]),
        ("10 1 2\n10 3 1\n20 2 3\n", [("1", "10"), ("2", "20"), ("3", "10")]),
        ("a b 0,5\na c 1,5\n", [("5", "a b 0"), ("5", "a c 1")]),
    ],
)
def test_the_first_releases_misreadings(text, links):
    assert list(named(read(text, edges_format="table_0_1"))) == links


def matrix_market(graph, path):
    with path.open("wb") as file:
        scipy.io.mmwrite(file, nx.to_scipy_sparse_array(graph))


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize(
    ("name", "write"),
    [
        ("a.edgelist", nx.write_edgelist),
        ("a.txt.gz", nx.write_weighted_edgelist),
        ("a.xml", nx.write_graphml),
        ("a.GraphML.bz2", nx.write_graphml),
        ("a.gml", nx.write_gml),
        ("a.gexf", nx.write_gexf),
        ("a.net", nx.write_pajek),
        ("a.mtx", matrix_market),
        ("a.csv", lambda graph, path: nx.to_pandas_edgelist(graph).to_csv(path, sep=";", decimal=",")),
        ("a.txt", lambda graph, path: path.write_text("\n".join(map(str, graph.edges(data=True))))),
        ("a.matrix", lambda graph, path: nx.to_pandas_adjacency(graph).to_csv(path)),
        ("a.matrix", lambda graph, path: nx.to_pandas_adjacency(graph).to_csv(path, sep="\t", index_label=False)),
        ("a.matrix", lambda graph, path: nx.to_pandas_adjacency(graph).to_csv(path, index=False)),
        ("a.matrix", lambda graph, path: nx.to_pandas_adjacency(graph).to_csv(path, header=False)),
        ("a.matrix", lambda graph, path: nx.to_pandas_adjacency(graph).to_csv(path, header=False, index=False)),
        ("a.graphml", lambda graph, path: path.write_bytes(graph_file(graph)[1])),
    ],
)
def test_files_written_by_the_tools_themselves(tmp_path, name, write, directed):
    graph = nx.empty_graph(range(1, 36), nx.DiGraph if directed else nx.Graph)
    for one, other, weight in nx.karate_club_graph().edges(data="weight"):
        graph.add_edge(*[one + 1, other + 1][:: -1 if weight == 3 else 1], weight=weight / 2)
    graph.add_edge(5, 5, weight=1.0)
    write(graph, tmp_path / name)
    keys = {"weighted": True, "directed": directed}
    if name == "a.matrix":
        with pytest.raises(tuisig.InputError, match="Set edges_format to matrix or table"):
            read((tmp_path / name).read_bytes())
        keys["edges_format"] = "matrix"
    edges = read((tmp_path / name).read_bytes(), name, **keys)
    assert named(edges) == {(str(a), str(b)): weight for a, b, weight in graph.edges(data="weight") if a != b}
    assert edges.names == tuple(map(str, range(1, 35))) and "1 self-link" in edges.description
    assert pickle.loads(pickle.dumps(edges)) == edges


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.adjlist", "# made by hand\n1 2 3\n\n2 3\n3 4\n4\n5\n"),
        ("a.net", "% no names\n*Vertices 5\n*Arcs\n*Edges\n1 2\n1 3\n2 3\n3 4\n"),
        (
            "a.gml",
            'Creator "x"\ngraph\n[\n'
            + "".join(f"node [ id {node} ]\n" for node in range(5))
            + "".join(f"edge [ source {a} target {b} ]\n" for a, b in [*PAIRS, (1, 0)])
            + "]",
        ),
    ],
)
def test_forms_that_networkx_does_not_write(name, text):
    assert read(text, name).pairs.tolist() == PAIRS
    assert read(text, name).description == f"{name} has 4 agents and 4 links. Left out: 1 agent with no link."


def test_vertices_that_are_only_counted_are_counted_as_left_out():
    assert "998 agents with no link" in read("*Vertices 1000\n*Edges\n7 900\n", "a.net").description


def test_a_first_link_of_numbers_may_stand_alone():
    assert list(named(read("% sym\n1 2\n3 4\n4 5\n5 6\n"))) == [("1", "2"), ("3", "4"), ("4", "5"), ("5", "6")]


@pytest.mark.parametrize(
    ("text", "message", "keys", "links"),
    [
        ("from,to\na,b\nb,NA\n", "line 3: is 'NA' an agent", {"exact_names": True}, "NA-b a-b"),
        ("Al,Bo\nal,Bo\n", "line 2: is 'al' the same agent as 'Al'?", {"exact_names": True}, "Al-Bo Bo-al"),
        ("1,2\n2,3\nca. 4,1\n", "line 3: all agents are numbers but", {"exact_names": True}, "1-2 1-ca. 4 2-3"),
        ("from,to\n#a,b\n#c,b\nb,d\n", "line 3: is '#c' a name", {"exact_names": True}, "#a-b #c-b b-d"),
        ("from,to\n#a,b\nb,d\n", "line 2: is '#a' a name", {"edges_format": "table"}, "b-d"),
        ("from,to\na,c # x\na,c # y\n", "line 2: is 'c # x' a name", {"exact_names": True}, "a-c # x a-c # y"),
        ("wer wen\na b\n", "line 1: is 'wer wen' a header", {"edges_columns": ("wer", "wen")}, "a-b"),
        ("x y\na b\n", "line 1: is 'x y' a header", {"edges_columns": (1, 2)}, "a-b x-y"),
        ("v1 v2\nv3 v4\n", "line 1: is 'v1 v2' a header", {"edges_columns": (1, 2)}, "v1-v2 v3-v4"),
        ("0,1\n5,6\n6,7\n", "line 1: is '0 1' a header", {"edges_columns": ("0", "1")}, "5-6 6-7"),
        ("3 2\n0 1\n1 2\n", "line 1: is '3 2' a header", {"edges_columns": ("3", "2")}, "0-1 1-2"),
        ("1 5 6\n2 5 7\n3 6 7\n", "agents or row numbers", {"edges_columns": (2, 3)}, "5-6 5-7 6-7"),
        ("9 1 2\n9 3 1\n20 2 3\n20 1 2\n", "may hold times", {"edges_columns": (2, 3)}, "1-2 1-3 2-3"),
        ("year,a,b\n9,1,2\n9,2,3\n", "line 1: which two columns", {"edges_columns": ("A", "B")}, "1-2 2-3"),
        ("a,b,kin\nb,c,work\n", "line 1: which two columns", {"edges_columns": (1, 2)}, "a-b b-c"),
        ("0 1 2\n1 2\n2 3\n", "line 1: this has more than the 2", {"edges_format": "adjlist"}, "0-1 0-2 1-2 2-3"),
        ("0 0 4\n0 0 2\n4 2 0\n", "an adjacency matrix", {"edges_format": "matrix"}, "1-3 2-3"),
        ("V1,V2,V3\n0,1,0\n1,0,1\n0,1,0\n", "an adjacency matrix", {"edges_format": "matrix"}, "V1-V2 V2-V3"),
        (",a,b,c\na,-,1,\nb,,-,1\nc,,,-\n", "an adjacency matrix", {"edges_format": "matrix"}, "a-b b-c"),
        ('*Vertices 2\n1 "a"\n2 "b"\n*Edges\n1 2\n', "not look like a table", {"edges_format": "pajek"}, "a-b"),
    ],
)
def test_a_doubtful_file_is_asked_about_and_the_named_key_settles_it(text, message, keys, links):
    with pytest.raises(tuisig.InputError, match=re.escape(message)) as refusal:
        read(text)
    assert all(key in str(refusal.value) for key in keys)
    assert " ".join(map("-".join, named(read(text, **keys)))) == links


@pytest.mark.parametrize(
    ("text", "name", "keys", "message"),
    [
        ("# nothing\n", "a", {}, "no links"),
        ("a a\n", "a", {}, "no links but self-links"),
        ("1,2\n2,3\n4\n", "a", {}, "line 3: a link needs two agents"),
        ("1,2\n#REF!,3\n2,3\n", "a", {}, "line 2: is '#REF!' an agent or a missing value?"),
        ('from,to\na,"b\nb,c\n', "a", {}, "line 2: a quote is not closed"),
        ("Al Li Bo Ng {}\nAl Li Cy Wu {}\n", "a", {}, "cannot tell where names end"),
        ("Al Li Bo Ng\nAl Li Cy Wu\n", "a", {}, "cannot tell where they end"),
        ("source target\nAnn Lee Bo Ray\n", "a", {}, "line 2: this has more than the 2 columns"),
        ("a,b\n1,2\n", "a", {"edges_columns": ("a", "c")}, 'this line has ["a", "b"]'),
        ("1,2\n2,3\n", "a", {"edges_columns": (2, 3)}, "only 2 columns"),
        ("a b 1\nb c -2\n", "a", {"weighted": True}, "line 2: a weight must be a number from 0"),
        ("a,b,1\nb,c,\n", "a", {"weighted": True}, "line 2: a weight must be a number from 0"),
        ("a;b;1,200\nb;c;7\n", "a", {"weighted": True}, "line 1: is the comma in 1,200 a decimal mark?"),
        ("a;b;1.200\nb;c;0,5\n", "a", {"weighted": True}, "line 1: is the point in 1.200 a decimal mark"),
        ("7;1.200\n1.200;8\n", "a", {}, "line 1: is '1.200' a name or a whole number?"),
        ("from,to,calls\na,b,3\n", "a", {"weighted": True}, "which column holds the weights?"),
        ("0 1 0\n1 0 1\n0 1 0\n1 1 0\n0 0 1\n", "a", {"edges_format": "matrix"}, "a matrix is square"),
        ("<graphml><graph", "a", {}, "not valid graphml"),
        ("1 2\n2 3\n", "a.mtx", {}, "not valid mtx"),
        ("%%MatrixMarket matrix coordinate pattern general\n3 3 2\n1 2\n9 9", "a.mtx", {}, "not valid mtx"),
        ("%%MatrixMarket matrix array real general\n99999 99999\n1\n", "a.mtx", {}, "too short"),
        ("*Vertices 3\n*Edgeslist\n1 2 3\n", "a.net", {}, "*Edgeslist"),
        ("*Vertices 3\n1 a\n2 a\n3 b\n*Edges\n1 3\n", "a.net", {}, "2 different names"),
        ("*Vertices 2\n*Edges\n1 2\n", "a.net", {"directed": True}, "no direction"),
        (gzip.compress(b"1 2\n2 3\n", mtime=0)[:-9], "a.gz", {}, "cannot be unpacked"),
    ],
)
def test_faulty_files_are_refused(text, name, keys, message):
    with pytest.raises(tuisig.InputError, match=re.escape(message)):
        read(text, name, **keys)


@pytest.mark.parametrize(("suffix", "pack"), [(".gz", gzip.compress), (".bz2", bz2.compress)])
def test_the_size_limit_counts_unpacked_bytes(suffix, pack):
    ten_gigabytes = pack(b" " * 10**6) * (100 * MOST_BYTES // 10**6)
    with pytest.raises(tuisig.InputError, match="unpacked, the file is over the limit of 100 MB"):
        read(ten_gigabytes, f"a{suffix}")


def test_repeated_links_add_up_and_the_summary_counts_what_is_left_out():
    text = "# calls\nfrom,to,weight\na,b,1\nb,a,2\na,b,0.5\nb,c,4\nc,d,0\ne,e,1\n"
    assert named(read(text, weighted=True)) == {("a", "b"): 3.5, ("b", "c"): 4}
    assert named(read(text, weighted=True, edges_columns=("to", "from"))) == {
        ("a", "b"): 3,
        ("b", "c"): 1,
        ("c", "d"): 1,
    }
    assert named(read("a,b,\nb,a,\n", weighted=True)) == {("a", "b"): 2}
    edges = read(text, weighted=True, directed=True)
    assert named(edges) == {("a", "b"): 1.5, ("b", "a"): 2, ("b", "c"): 4}
    assert edges.description == (
        "links has 3 agents and 3 weighted directed links. Left out: 1 self-link, 1 link of weight 0, "
        "2 agents with no link, 1 line of comments or titles. 1 agent will never speak."
    )
    assert edges.digest != read(text.replace("0.5", "0.6"), weighted=True, directed=True).digest


def test_exact_names_tell_spellings_of_a_number_apart():
    assert read("7 10\n07 10\n").names == ("7", "10")
    assert read("7 10\n07 10\n", exact_names=True).names == ("07", "7", "10")


def test_a_graph_keeps_its_names():
    graph = nx.MultiGraph([("NA", "007"), ("na", (1, 2)), ("NA", "007")])
    name, data = graph_file(graph)
    assert named(read(data, name, weighted=True)) == {("(1, 2)", "na"): 1, ("007", "NA"): 2}
    with pytest.raises(tuisig.InputError, match="same name as text"):
        graph_file(nx.Graph([(1, "1")]))


@pytest.mark.parametrize("seed", range(20))
def test_parts_and_two_sidedness_are_those_of_networkx(seed):
    graph = nx.Graph(list(nx.gnm_random_graph(12, 9, seed).edges))
    edges = read(nx.to_pandas_edgelist(graph).to_csv())
    assert edges.structure == (nx.number_connected_components(graph), nx.is_bipartite(graph))


NAMES = [
    [str(number) for number in range(30)],
    [str(number) for number in range(1001, 1009)],
    ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus"],
    ["Ann Lee", "Bo, Jr", "Cy", "O'Day", 'Ed "Ace" Ng', "Flo;Gus", "漢字", "(x)"],
    ["#art", "#bees", "cy", "di", "%ed", "Cell # 1", "Cell # 2", "NA"],
    [f"v{number}" for number in range(1, 9)],
    [f"({x}, {y})" for x in range(3) for y in range(3)],
]


def random_table(chance):
    """Links, and their text as some tool might save it."""
    names = chance.choice(NAMES)
    links = [chance.sample(names, 2) for _ in range(chance.randint(12, 40))]
    table = pd.DataFrame(links, columns=chance.choice([["source", "target"], ["From", "To"], ["wer", "wen"], [0, 1]]))
    if chance.random() < 0.3:
        table["weight"] = [chance.choice([1, 2, 3, 0.5]) for _ in links]
    if chance.random() < 0.2:
        table.insert(0, "time", sorted(chance.randrange(2000, 3000, 20) for _ in links))
    has_header = chance.random() < 0.6 and (names is not NAMES[0] or 0 not in table)  # 0 and 1 would be a link
    text = table.to_csv(sep=chance.choice(",;\t |"), header=has_header, index=chance.random() < 0.2)
    lines = text.splitlines()
    for _ in range(chance.randrange(3)):
        lines.insert(chance.randrange(len(lines)), chance.choice(["", "# a note", "% 5 6", "  ", "// a, b"]))
    return links, chance.choice(["\n", "\r\n"]).join(lines).encode(chance.choice(["utf-8", "utf-8-sig", "utf-16"]))


def test_a_table_gives_the_right_links_or_a_message():
    outcomes = Counter()
    for seed in range(1500):
        links, data = random_table(random.Random(seed))
        try:
            edges = read(data, directed=True)
        except tuisig.InputError:
            outcomes["asked"] += 1
            continue
        assert set(named(edges)) == set(map(tuple, links)), (seed, data)
        outcomes["read"] += 1
    assert outcomes["read"] > outcomes["asked"] > 0


def test_damaged_files_give_no_other_error():
    chance, graph, outcomes = random.Random(1), nx.path_graph("abcd"), Counter()
    writers = {"a": nx.write_edgelist, "a.gml": nx.write_gml, "a.net": nx.write_pajek, "a.gexf": nx.write_gexf}
    samples = [("a", b",a,b,c\na,0,1,0\nb,1,0,1\nc,0,1,0\n"), ("a", b"from,to,w\n#a,b # 1,2\nb,#a,3\n")]
    for name, write in writers.items():
        write(graph, saved := io.BytesIO())
        samples.append((name, saved.getvalue()))
    for _ in range(1500):
        name, data = chance.choice(samples)
        data = bytearray(data)
        for _ in range(chance.randint(1, 6)):
            place = chance.randrange(len(data) + 1)
            data[place : place + chance.randrange(6)] = chance.choices(b'\n\n\t ,;"#%(){}01a\0', k=chance.randrange(3))
        form = chance.choice(["auto", "auto", "matrix", "table_0_1"])
        try:
            outcomes[bool(read(bytes(data), name, edges_format=form, weighted=chance.random() < 0.5).names)] += 1
        except tuisig.InputError:
            outcomes[False] += 1
    assert outcomes[True] and outcomes[False]


def test_edges_are_relative_to_the_experiment_and_name_the_agents(tmp_path):
    (tmp_path / "club.csv").write_text("wer,wen,weight\nAnn,Bo,2\nBo,Cy,1\nCy,Ann,1\n")
    (tmp_path / "a.yaml").write_text("model: elg\nnetwork: file\nedges: club.csv\nedges_columns: [wer, wen]\n")
    results = tuisig.run(tmp_path / "a.yaml")
    assert results.languages["agent"].tolist() == ["Ann", "Bo", "Cy"]
    assert results.experiment.warnings == ["club.csv has 3 agents and 3 links. Weights and other columns are not read."]
    (tmp_path / "club.csv").write_text("wer,wen\nAnn,Bo\nBo,Cy\n")
    assert tuisig.load(tmp_path / "a.yaml").cases[0].identity != results.experiment.cases[0].identity
    for columns in ["wer"], [1, 1], [0, 1], ["wer", 2], "wer":
        with pytest.raises(tuisig.InputError, match="edges_columns: must be a list of two or three"):
            tuisig.load(tmp_path / "a.yaml", edges_columns=columns)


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
