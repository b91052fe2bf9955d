"""From a thread's address to a working config: `nightgm init` and `nightgm check`."""
