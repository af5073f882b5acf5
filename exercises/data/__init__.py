"""Real data, and the scripts that made it. NOTICE gives the sources and terms."""
