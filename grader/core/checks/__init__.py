"""What checks are made of. Authors import it through `grader.checks`."""
