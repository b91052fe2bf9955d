"""nightgm, timed through what its users call. Each figure is a ratio within one run."""
