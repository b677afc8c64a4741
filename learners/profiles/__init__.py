"""What is kept about a player from one run to the next."""
