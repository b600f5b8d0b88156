"""One folder for each game. The catalog lists them."""
