"""A designer's tests of a tree, written in YAML. docs/testing.md describes the language."""
