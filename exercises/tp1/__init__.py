"""SVM by proximal splitting (Couillet, chapter 8)."""
