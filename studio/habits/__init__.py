"""Says what was learned, for `pardner habits`, and writes it as a tree."""
