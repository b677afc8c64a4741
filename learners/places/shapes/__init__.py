"""What the finished work will look like: the chance that a place is wanted, sooner or later."""
