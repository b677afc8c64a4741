"""The rules of Lord of Caves. `world` holds the truth, and `expedition` what the party knows."""
