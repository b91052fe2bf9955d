"""Everything that touches the outside: the command line, the config, the schedule and the forum."""
