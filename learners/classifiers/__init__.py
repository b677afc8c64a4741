"""What the player would do: each kind of classifier, and their training."""
