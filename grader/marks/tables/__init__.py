"""Spreadsheets, as people save and type them."""
