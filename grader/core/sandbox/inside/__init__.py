"""What runs beside student code. Nothing that it says is trusted."""
