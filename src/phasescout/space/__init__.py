"""The parameters: their kinds, their constraint, and the unit cube that strategies see."""
