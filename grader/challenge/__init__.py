"""A prediction challenge, after §3.4 of Stéphane Mallat's lecture."""

ID = "challenge"  # in place of an assignment's, for `roster`, `report` and `export`
