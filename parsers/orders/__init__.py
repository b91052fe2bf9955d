"""Players' ordinary posts, read as battle orders.

Each style of order (`lists`, `turns`, `told`) has a `read`, an `is_set_out` and a `labelled`.
text -> tokens -> marks -> entries is the same for lists and for turns. Each adds its words and its grammar.
"""
