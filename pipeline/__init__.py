"""A Hangman strategy laboratory. Notebooks start from `pipeline.lab.Lab`."""
