"""The art, sounds, controls and HUD of Lord of Caves."""
