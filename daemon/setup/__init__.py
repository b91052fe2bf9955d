"""From a thread's address to a working config. Nothing here prints, since the console uses it too."""
