"""How Lord of Towers looks, sounds and is controlled."""
