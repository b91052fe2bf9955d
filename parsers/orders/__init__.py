"""Players' ordinary posts, read as battle orders.

text -> lines -> tokens -> phrases -> clauses are the same for every game. A game adds its words and its grammar.
"""
