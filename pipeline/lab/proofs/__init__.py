"""`verify`, `export` and `tree`: stored solutions and strategies, laid open."""
