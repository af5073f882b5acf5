"""Tools for whoever writes an assignment: the audit, templates, kits and catalogues."""
