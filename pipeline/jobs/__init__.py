"""Units of work that carry all their inputs, the batches that ask for them, and where they run."""
