"""Players' ordinary posts, read as battle orders.

text -> tokens -> marks -> entries is the same for every game (reader.py). A game adds its words and its grammar.
"""
