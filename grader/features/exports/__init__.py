"""What leaves the gradebook: the output folder, markers' folders, and the platforms' files."""
