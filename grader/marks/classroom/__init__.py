"""From the gradebook's results to final marks: people, teams, marks by hand and the policy."""
