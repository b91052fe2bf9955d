"""Life between battles."""
