"""The course's numerical figures, redrawn from `reference/`: a module for each assignment."""
