"""A programmer's own games, leaves and classifiers."""
