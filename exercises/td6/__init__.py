"""From extreme learning machines to echo-state networks (Couillet, chapter 6)."""
