"""Words for particles."""

from phasescout.features.measurement import Measurements

CHANCE = 2.0
"""Over the root of their number: the order that scattered particles show by chance, with room to spare."""
ORDERED = 0.5
STILL = 0.15
"""Of the wandering: particles that stay within about this share of a spacing keep their places."""
MIXING = 0.5
"""Of the turnover of angles."""


def particle_words(run: Measurements) -> str:
    chance = min(CHANCE / run["particles"].value ** 0.5, 0.8)
    winding = run["order of angle around the centre"]
    orders = {
        "aligned": run["alignment"].value,
        "wave": winding.value if winding.noise < 1 else 0.0,
        "nematic": run["nematic order"].value,
        "milling": run["milling"].value if run["milling"].noise < 0.2 else 0.0,
    }
    word = next((word for word, order in orders.items() if order > max(chance, ORDERED)), "")
    if word == "wave" and orders["milling"] > ORDERED and run["circling"].value > 0.8:
        return "milling"
    if word == "wave" or (not word and orders["wave"] > chance):
        if run["wandering"].value < STILL:
            return "static wave around the centre"
        is_active = run["turnover of angles"].value > MIXING
        return (
            "active wave around the centre" if is_active else "wave around the centre that quivers in place"
        )
    return word or ("disordered" if max(orders.values()) < chance else "")
