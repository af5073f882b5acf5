"""The leaves. Neither the core nor the marks import any of them."""
