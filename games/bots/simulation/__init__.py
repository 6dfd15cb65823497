"""A copy of the rules in numpy, which plays thousands of games side by side.

The bots train in it, and the chances and reviews are worked out in it.
`tests/bots/test_simulation.py` holds it to the real rules.
"""
