"""Financial forecasting with echo-state networks (Couillet, chapter 9)."""
