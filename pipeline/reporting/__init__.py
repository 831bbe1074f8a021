"""Charts, tables and Quarto."""
