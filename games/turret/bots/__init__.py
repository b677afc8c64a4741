"""Players that play through the same inputs as a person."""
