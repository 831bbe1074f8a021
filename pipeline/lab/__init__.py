"""Every use of the product. `Lab`, in `door.py`, is the way in, and each other use has a room."""
