"""Stored results as a Quarto site and a PDF."""
