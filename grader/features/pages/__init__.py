"""Self-contained pages for each student and for the class. None holds a script."""
