"""From a submission and an assignment to a result. It knows nothing of classes or platforms."""
