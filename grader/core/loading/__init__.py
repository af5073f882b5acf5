"""From the files of a submission to the code that each task needs. Nothing is run here."""
