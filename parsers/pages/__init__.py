"""Forum pages to posts."""
