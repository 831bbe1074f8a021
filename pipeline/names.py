"""A marker for text, which the command line can use without loading the laboratory."""


class ListName(str):
    """Text that is known to name a list or a file, and so is no word."""
