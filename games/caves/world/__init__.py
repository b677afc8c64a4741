"""What a match is made of, and what can be asked of it. The rules move it on."""
