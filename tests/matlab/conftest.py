import io
import zipfile

import pytest

TOY = {
    "double": "function y = double(x)\n  y = 2 * x;\nend\n",
    "quadruple": "function y = quadruple(x)\n  y = double(double(x));\nend\n",
    "octuple": "function y = octuple(x)\n  y = double(quadruple(x));\nend\n",
    "solve": "function x = solve(A, b)\n  x = A \\ b;\nend\n",
    "own_solve": (
        "function x = own_solve(A, b)\n  x = zeros(size(b));\n"
        "  for k = 1:60, x = x - (A * x - b) / 1; end\nend\n"
    ),
    "iterate": "function x = iterate(f, x, n)\n  for k = 1:n, x = f(x); end\nend\n",
    "draw": "function draw(x)\n  figure; plot(0:numel(x) - 1, x); title('x');\nend\n",
}
PARAGRAPH = '<w:p><w:pPr><w:pStyle w:val="{}"/></w:pPr><w:r><w:t><![CDATA[{}]]></w:t></w:r></w:p>'


@pytest.fixture
def answers():
    """A right function for each task of the toy."""
    return dict(TOY)


@pytest.fixture
def solving(mark, octave):
    """The result of a `solve`, or of another task, that has this body."""

    def solving(body, task="solve"):
        return mark({f"{task}.m": f"function x = {task}(A, b)\n{body}\nend\n"}, task)

    return solving


@pytest.fixture
def live_script():
    def make(*paragraphs):
        namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
        body = "".join(PARAGRAPH.format(*paragraph) for paragraph in paragraphs)
        with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
            document = f'<w:document xmlns:w="{namespace}"><w:body>{body}</w:body></w:document>'
            archive.writestr("matlab/document.xml", document)
        return file.getvalue()

    return make
