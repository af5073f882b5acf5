"""From results to final marks: spreadsheets, the gradebook, people and the policy."""
