"""From submissions and checks to the result record."""
