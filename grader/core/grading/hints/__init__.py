"""Hints for mistakes that nobody foresaw. Each states only what was seen, and changes no mark.

`hinting` is the way in. `searching` asks `exceptions`, `outputs`, `inputs` and `repair` in turn.
"""
