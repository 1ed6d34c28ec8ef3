"""Ways to show a hidden state as an observation. Each is analytic in the dials and the strength.

No dial adds a crest to a cycle, splits a cluster or turns spots into holes: only the count does such things.
"""
