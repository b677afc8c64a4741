"""The rules of Turret Yard. They never read an opinion."""
