"""What is kept from run to run, and what needs grading again."""
