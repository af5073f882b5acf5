"""What a student wrote for each item of the rubric, found in their files."""
