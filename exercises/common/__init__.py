"""What the cases of several assignments are made from."""
