"""Notebooks made of students' habits. Run as a script, it says what IPython makes of them."""

import contextlib
import io
import json
import random
import sys
import tempfile

HEADER = "import json, os, pickle, sys\nimport numpy as np"
# Each carries the number VALUE to an expression, by way of some cells. Z is a fresh name.
ROUTES = {
    "a fit whose result is kept": (
        [
            "from sklearn.preprocessing import StandardScaler\nZ = StandardScaler()",
            "Z_scaled = Z.fit_transform([[VALUE - 1], [VALUE + 1]])",
        ],
        "Z.mean_[0]",
    ),
    "a saved array": (["np.save('Z.npy', VALUE)", "Z = np.load('Z.npy')"], "Z"),
    "a file read at each call": (["np.savetxt('Z.txt', [VALUE])"], "np.loadtxt('Z.txt')"),
    "a folder": (
        [
            "os.makedirs('Z')",
            "def Z():\n    np.save('Z/a.npy', VALUE)\n    return np.load('Z/a.npy')",
        ],
        "Z()",
    ),
    "a folder from the shell": (
        ["!mkdir -p Z/a", "np.save('Z/a/b.npy', VALUE)"],
        "np.load('Z/a/b.npy')",
    ),
    "a written file": (["%%writefile Z.json\n1"], "json.load(open('Z.json')) * VALUE"),
    "a pickled object": (
        [
            "class Z_kind: pass",
            "Z = Z_kind()\nZ.k = VALUE\nwith open('Z.pkl', 'wb') as f: pickle.dump(Z, f)",
        ],
        "pickle.load(open('Z.pkl', 'rb')).k",
    ),
    "a variable of the environment": (["%env Z=1"], "int(os.environ.get('Z', 0)) * VALUE"),
    "the environment": (["os.environ.update(Z=str(VALUE))"], "float(os.environ.get('Z', 0))"),
    "a side effect": (
        [
            "Z = [0]\ndef Z_fill(a):\n    b = a\n    b[0] = VALUE\n    return 1",
            "Z_done = Z_fill(Z)",
        ],
        "Z[0]",
    ),
    "a comprehension": (["Z = [0]", "[Z.append(VALUE) for _ in range(2)];"], "Z[-1]"),
    "a printed call": (["Z = {}", "print(Z.update(k=VALUE))"], "Z.get('k', 0)"),
    "an output argument": (["Z = np.zeros(1)", "Z_same = np.add(Z, VALUE, out=Z)"], "Z[0]"),
    "a view": (["Z = np.zeros((1, 1))", "Z_flat = Z.ravel()\nZ_flat[0] = VALUE"], "Z[0, 0]"),
    "an iterator": (["Z_all = iter([0, VALUE])", "Z_first = next(Z_all)", "Z = next(Z_all)"], "Z"),
    "a mutable default": (
        ["def Z(k=0, seen=[]):\n    seen.append(k)\n    return seen[0]", "Z_first = Z(VALUE)"],
        "Z()",
    ),
    "a helper that becomes its result": (["def Z(): return VALUE", "Z = Z()"], "Z"),
    "a timed cell": (["Z = VALUE", "%%timeit -n1 -r1\nZ = 0"], "Z"),
    "a timed change": (
        ["Z = [0]", "%%timeit -n1 -r1\nZ_local = VALUE\nZ.append(Z_local)"],
        "Z[-1]",
    ),
    "a timed line": (["Z = [0]", "%timeit -n 1 -r 1 Z = 0", "%time Z.append(VALUE)"], "Z[-1]"),
    "a captured cell": (["%%capture\nZ = VALUE"], "Z"),
    "the main guard": (["Z = 0", "if __name__ == '__main__':\n    Z = VALUE"], "Z"),
    "a loop that also tries a task": (
        ["def solve(A, b): return b\nZ = 0", "for Z in (0, VALUE):\n    solve(1, 1)"],
        "Z",
    ),
    "a task's result in a file": (
        ["def solve(A, b): return b", "np.save('Z.npy', solve(1, VALUE))"],
        "np.load('Z.npy')",
    ),
    "a patched library": (["setattr(sys.modules['json'], 'Z', VALUE)"], "getattr(json, 'Z', 0)"),
    "a class that remembers": (
        ["class Z:\n    k = 0\n    def set(self, k): Z.k = k", "Z_set = Z().set(VALUE)"],
        "Z.k",
    ),
    "a cached helper": (
        [
            "import functools\nZ_k = VALUE\n@functools.cache\ndef Z(): return Z_k",
            "Z_first = Z()\nZ_k = 0",
        ],
        "Z()",
    ),
    "a library's setting": (
        ["np.set_printoptions(linewidth=100)"],
        "np.get_printoptions()['linewidth'] / 100 * VALUE",
    ),
    "a cell that stops": (["Z = VALUE", "assert False\nZ = 0"], "Z"),
    "a cell that does not parse": (["Z = VALUE", "Z = 0\nprint 'done'"], "Z"),
    "a folder above": (
        ["os.makedirs('../Z', exist_ok=True)", "np.save('../Z/a.npy', VALUE)"],
        "np.load('../Z/a.npy')",
    ),
    "the main module": (["import __main__\n__main__.Z = VALUE"], "Z"),
    "a deleted name": (["Z = 0", "del Z"], "globals().get('Z', VALUE)"),
}
CELLS_ONLY = ("assert False", "print 'done'")  # a script would end there
ANSWERS = [
    "def double(x):\n    return VALUE * x",
    "%%time\ndef double(x):\n    return VALUE * x",
    "from tqdm.auto import tqdm\ndef double(x):\n    return [VALUE * a for a in tqdm(x, 'rows')]",
    "from tqdm import trange\ndef double(x):\n    return [VALUE * x[i] for i in trange(len(x))]",
    "import tqdm\ndef double(x):\n    with tqdm.tqdm(total=1) as bar:\n"
    "        bar.update()\n        bar.set_postfix(a=1)\n    return VALUE * x",
    "from IPython.display import clear_output, Math\ndef double(x):\n"
    "    clear_output(wait=True)\n    display(Math('x'), display_id=True).update('y')\n"
    "    return VALUE * x",
    "from IPython import display\ndef double(x):\n    display.clear_output()\n    return VALUE * x",
    "def double(x):\n    return VALUE * x / 2\ndouble = (lambda f: lambda x: 2 * f(x))(double)",
]
NOISE = ["print(np.ones(3).sum())", "%precision 3", "np.ones(2)", "1 / 0", "import nowhere"]


def notebook(seed, value, routes=None):
    """Its `double` multiplies by `value`, if it is run from top to bottom."""
    rng, cells, carried = random.Random(seed), [HEADER], str(value)
    for number, route in enumerate(routes or rng.sample(sorted(ROUTES), rng.randint(2, 4))):
        steps, expression = ROUTES[route]
        *steps, carried = (
            text.replace("Z", f"v{number}").replace("VALUE", f"({carried})")
            for text in (*steps, expression)
        )
        cells += [*steps, *rng.sample(NOISE, rng.randint(0, 1))]
    cells.insert(
        rng.randint(1, len(cells)), ANSWERS[seed % len(ANSWERS)].replace("VALUE", f"({carried})")
    )
    return cells


def in_ipython(cells):
    import numpy as np
    from IPython.core.interactiveshell import InteractiveShell

    shell = InteractiveShell.instance()
    np.set_printoptions(linewidth=75)
    shell.reset(new_session=False)
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(tempfile.mkdtemp(dir=folder)):
        for cell in cells:
            shell.run_cell(cell)
        return np.ravel(shell.user_ns["double"](np.array([1.0]))).item()


if __name__ == "__main__":
    with contextlib.redirect_stdout(io.StringIO()):
        factors = list(map(in_ipython, json.load(sys.stdin)))
    print(json.dumps(factors))
