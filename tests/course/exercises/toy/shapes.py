from grader.checks import Array, Figure

SHAPES = {
    **dict.fromkeys(["double", "quadruple", "octuple"], lambda x: Array(len(x))),
    **dict.fromkeys(["solve", "own_solve"], lambda A, b: Array(len(b))),
    "iterate": lambda f, x, n: Array(len(x)),
    "draw": lambda x: Figure(),
}
