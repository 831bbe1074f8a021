"""Playing strategies against defendants: exactly where that can be done, else by sampling."""
