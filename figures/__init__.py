"""The manual's pictures: each assignment's figures, from `reference/`, and screenshots."""
