"""The jobs that users ask for: each reads the store, computes what is missing, and stores it."""
