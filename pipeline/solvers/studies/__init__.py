"""Small questions put to the search, for advice and for the reports."""
