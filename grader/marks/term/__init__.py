"""The assignments of a course, joined. Like any final mark, a total is never stored."""
