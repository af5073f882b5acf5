def double_by_addition(x):
    return [entry + entry for entry in x]
