"""The result record, rendered for people."""
