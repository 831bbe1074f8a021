"""The searches behind perfect play, and their compiled kernels."""
