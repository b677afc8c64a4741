"""The rules of Lord of Towers. Nothing here draws, or reads an opinion."""
