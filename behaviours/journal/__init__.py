"""What a run leaves behind: notes for the trace, faults, and warnings about the trees."""
