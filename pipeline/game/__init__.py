"""The rules, boards and encoded word lists. Pure: nothing here reads or writes."""
