"""Neighbours, trees and discriminant analysis (Couillet, chapter 3, and exercises 7 and 8)."""
