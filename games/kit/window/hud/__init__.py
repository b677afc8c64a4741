"""The panels and labels that every game has."""
