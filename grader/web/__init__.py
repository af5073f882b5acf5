"""`grader serve`: the marking pages. They show students' work, and never run it."""
