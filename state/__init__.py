"""The game on disk."""
