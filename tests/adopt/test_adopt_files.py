"""What is copied beside the new notebook."""

from sources import answer, code, graded, markdown, question, raw, save

from grader.features.authoring.adopting.belongings import belongings_of
from grader.features.authoring.adopting.source import read_lab


def found(folder, cells, names):
    for name in names.split():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text("import inner\nTABLE = 'table.txt'" * (name == "tools.py"))
    source = save(folder / "source.ipynb", cells)
    return belongings_of(read_lab(source), source)


def test_files_are_found_by_what_the_notebook_says(tmp_path):
    cells = [
        markdown("![A tree](tree.png)"),
        code("import tools\nopen('./a.csv'), join('data', name), load('b.csv')"),
        code("f'run_{n}.txt', '.', '*', '/'"),
        answer("x = table['marks']"),
        markdown("![](proof.png)", nbgrader={"solution": True}),
        graded("### BEGIN HIDDEN TESTS\nassert x == open('key.csv')\n### END HIDDEN TESTS"),
    ]
    handed = "tree.png tools.py inner.py table.txt a.csv data/b.csv run_1.txt"
    belongings = found(
        tmp_path, cells, f"{handed} key.csv proof.png marks/all.csv data/solved.ipynb"
    )
    assert belongings.data == set(handed.split())
    assert belongings.private == {"key.csv", "proof.png"}
    assert set(belongings.files) == belongings.data | belongings.private
    assert belongings.missing == []


def test_what_the_solution_writes_is_not_copied(tmp_path):
    cells = [
        answer("%%writefile mine.py\nx = 1"),
        answer("table = read_csv('in.csv')\ntable.to_csv('in.csv')\ntable.to_csv('out.csv')"),
        answer("path = 'notes.txt'\nopen(path, 'w')"),
        graded("import mine\nassert read_csv('out.csv')"),
    ]
    belongings = found(tmp_path, cells, "in.csv out.csv mine.py notes.txt")
    assert (set(belongings.files), belongings.missing) == ({"in.csv"}, [])


def test_otter_lists_its_files(tmp_path):
    config = raw("# ASSIGNMENT CONFIG\nfiles: [data, gone.csv]\nautograder_files: [key.csv]")
    belongings = found(tmp_path, [config, *question("q", "x = 1", "x")], "data/a.csv key.csv")
    assert (belongings.data, belongings.private) == ({"data/a.csv"}, {"key.csv"})
    assert belongings.missing == [f"gone.csv is missing: put it at {tmp_path / 'gone.csv'}."]


def test_what_is_missing_is_said(tmp_path):
    given = "import numpy, nose.tools, no_such_library\nread_csv('https://example.org/a.csv')"
    library, remote = found(tmp_path, [code(given), answer("x = 1"), graded("x")], "").missing
    assert "cannot reach https://example.org/a.csv" in remote
    assert "pip install no_such_library" in library
