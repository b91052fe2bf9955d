"""Anime Wars, by Master Pelle."""
