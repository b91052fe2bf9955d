"""One client for each forum engine, behind one small protocol."""
