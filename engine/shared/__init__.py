"""The commands and routines that are the same in every game."""
