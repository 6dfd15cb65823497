"""Writing. A service opens `changing(game)`, checks who asks, and does its work inside.

A function that says it needs a locked game opens none: it is a step in its caller's change.
"""
