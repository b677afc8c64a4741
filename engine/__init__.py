"""What a tree is: reading, checking, expressions, composites, the game contract, the trace."""
