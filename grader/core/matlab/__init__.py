"""Answers in Matlab: found in their files, and run by GNU Octave behind the usual interface.

`m/` is the worker's side. `m/supplied/` has functions that Octave lacks, or has otherwise.
"""
