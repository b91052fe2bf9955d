"""Sheets from and to spreadsheets, in any game."""
