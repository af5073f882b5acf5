"""What the marking pages call. It is internal, and unlike the rest it keeps gradebooks open."""
