"""What students are handed: the statement, the templates and the public checks, and no answer."""

from grader.features.authoring.kit.packing import write_kit

__all__ = ["write_kit"]
