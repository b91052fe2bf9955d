"""A forum's pages in, posts out."""
