"""How Turret Yard looks, sounds and is controlled."""
