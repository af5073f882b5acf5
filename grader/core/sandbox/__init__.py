"""Where student code runs. `inside/` is the worker's side; the rest is trusted."""
