"""Tools for whoever writes an assignment: the audit, the templates, the pytest plugin."""
