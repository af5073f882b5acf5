import io
import zipfile

import pytest

from grader.core.errors import UnreadableError
from grader.core.intake import find_submissions, read_submission


def as_bytes(content):
    return content.encode() if isinstance(content, str) else content


@pytest.fixture
def zipped():
    """The bytes of a zip of {name or ZipInfo: content}."""

    def build(files, method=zipfile.ZIP_DEFLATED):
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w", method) as archive:
            for name, content in files.items():
                archive.writestr(name, content)
        return buffer.getvalue()

    return build


@pytest.fixture
def as_zip(tmp_path, zipped):
    def write(files):
        path = tmp_path / "class.zip"
        path.write_bytes(zipped(files))
        return path

    return write


@pytest.fixture
def as_folder(tmp_path):
    def write(files):
        root = tmp_path / "class"
        root.mkdir(exist_ok=True)
        for name, content in files.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            if name.endswith("/"):
                (root / name).mkdir()
            else:
                (root / name).write_bytes(as_bytes(content))
        return root

    return write


@pytest.fixture(params=["as_folder", "as_zip"])
def as_class(request):
    """Runs a test twice: a class reads the same zipped and unzipped."""
    return request.getfixturevalue(request.param)


@pytest.fixture
def intake():
    """{student: their files, or the reason why they cannot be read}."""

    def outcome(submission):
        try:
            return read_submission(submission).files
        except UnreadableError as error:
            return str(error)

    return lambda *paths, **options: {
        submission.student: outcome(submission) for submission in find_submissions(paths, **options)
    }


@pytest.fixture
def outcome(as_folder, intake):
    """What one student's file gives, after checking that the classmate is unharmed."""

    def read(content, name="a.zip"):
        found = intake(as_folder({name: content, "b.py": "ok"}))
        assert found.pop("b") == {"b.py": b"ok"}
        return found["a"]

    return read
