"""The rules. Pure: no clock, file, network or global random."""
