from grader.checks import mistake


@mistake("double", "This is the square.")
def square(x):
    return x**2


@mistake("double", "The sign is lost.")
def unsigned(x):
    return 2 * abs(x)
