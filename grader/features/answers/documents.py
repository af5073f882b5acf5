"""A student's notebook or script as cells, with their outputs. It is read, and never run."""

import hashlib
import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

from grader.core.loading.cells import decoded, is_notebook

LARGEST_IMAGE = 5_000_000  # bytes, of a file that a cell shows
INTERACTIVE = re.compile(r"application/vnd\.(plotly|bokehjs|vega|jupyter\.widget)")

Cell = dict[str, Any]  # as nbformat 4 has it, with its texts joined


def cells_of(name: str, content: bytes) -> list[Cell]:
    """A damaged file raises any exception."""
    text = decoded(content).replace("\r\n", "\n")
    if is_notebook(name, text):
        notebook = json.loads(text, strict=False)
        if "worksheets" in notebook:
            import nbformat

            notebook = nbformat.convert(nbformat.v3.to_notebook_json(notebook), 4)
        return list(map(_tidy, notebook["cells"]))
    if re.search(r"(?m)^# ?%%", text):
        import jupytext

        return list(map(_tidy, jupytext.reads(text, fmt="py:percent").cells))
    return [cell("code", text)]


def cell(kind: str, source: str, **more: Any) -> Cell:
    return {"cell_type": kind, "source": source, "metadata": {}, "outputs": [], **more}


def as_text(cell: Cell) -> Iterator[str]:
    """All that a reader sees of it. A picture stands as its digest."""
    yield from (line.rstrip() for line in cell["source"].splitlines() if line.strip())
    for name, bundle in cell.get("attachments", {}).items():
        if "attachment:" in cell["source"]:
            yield token("image", f"{name}{bundle}".encode(errors="replace"))
    for output in cell["outputs"]:
        data: Mapping[str, Any] = output.get("data", {})
        if pictures := [str(value) for kind, value in data.items() if kind.startswith("image/")]:
            yield token("figure", "".join("".join(pictures).split()).encode(errors="replace"))
            continue
        texts = [output.get("text", ""), output.get("ename", ""), output.get("evalue", "")]
        texts += [data.get(f"text/{kind}", "") for kind in ("plain", "latex", "markdown", "html")]
        lines = "\n".join(map(str, texts)).splitlines()
        yield from (
            f"→ {re.sub(r' at 0x[0-9a-fA-F]+', '', x).rstrip()}" for x in lines if x.strip()
        )


def token(kind: str, content: bytes) -> str:
    return f"[{kind} {hashlib.sha256(content).hexdigest()[:16]}]"


def _tidy(stored: Mapping[str, Any]) -> Cell:
    outputs = [_joined(output) for output in stored.get("outputs") or ()]
    for output in (output for output in outputs if "data" in output):
        data = output["data"] = _joined(output["data"])
        kinds = [found[1] for kind in data if (found := INTERACTIVE.match(kind))]
        if kinds and not any(kind.startswith("image/") for kind in data):  # it needs scripts
            output["data"] = {"text/plain": token(kinds[0], ascii(data).encode())}
    attached = {name: _joined(files) for name, files in (stored.get("attachments") or {}).items()}
    source = "".join(stored.get("source") or "").replace("\r\n", "\n")
    kind = stored["cell_type"] if stored.get("cell_type") in ("code", "markdown") else "raw"
    return cell(kind, source, outputs=outputs, attachments=attached)


def _joined(fields: Mapping[str, Any]) -> dict[str, Any]:
    def is_text(value: object) -> bool:
        return isinstance(value, list) and all(isinstance(line, str) for line in value)

    return {name: "".join(value) if is_text(value) else value for name, value in fields.items()}
