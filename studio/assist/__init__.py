"""What the editing page and the language server both know: what may be written where, what is
wrong there, and where each name is used."""
