"""Two populations that each move as one: Eqs. 5 to 8, with their misprints corrected."""

from dataclasses import dataclass

import numpy as np

from phasescout.base.arrays import Array

ROOT_2 = np.sqrt(2)


@dataclass(frozen=True)
class TwoPopulations:
    coupling: Array
    """(2, 2): coupling[0, 1] is K12, the pull of population 2 on population 1."""
    phase_offset: float

    @classmethod
    def reciprocal(cls, weaker: float, excess: float, inter: float, beta: float) -> "TwoPopulations":
        """K22 = `weaker`, K11 = K22 + `excess`, and K12 = K21 = `inter`."""
        return cls(np.array([[weaker + excess, inter], [inter, weaker]]), np.pi / 2 - beta)

    def drift(self, psi: Array) -> Array:
        """Eq. 6: the rate of change of the phase difference ψ = φ1 − φ2."""
        (k11, k12), (k21, k22) = self.coupling
        alpha = self.phase_offset
        return -((k11 - k22) * np.sin(alpha) + k12 * np.sin(alpha + psi) - k21 * np.sin(alpha - psi))

    @property
    def constants(self) -> tuple[float, float, float]:
        """A, B and D² of Eq. 7. The paper prints A as (K12 − K21) cos α."""
        (k11, k12), (k21, k22) = self.coupling
        alpha, excess = self.phase_offset, k11 - k22
        a = ROOT_2 * (k12 + k21) * np.cos(alpha)
        b = ROOT_2 * (excess - (k12 - k21)) * np.sin(alpha)
        d_squared = excess**2 - 2 * (k12**2 + k21**2) - (excess**2 + 4 * k12 * k21) * np.cos(2 * alpha)
        return a, b, d_squared

    @property
    def period(self) -> float:
        """The time in which one population laps the other; infinite where D is not real and they lock."""
        d_squared = self.constants[2]
        return 2 * np.pi * np.sqrt(2 / d_squared) if d_squared > 0 else np.inf

    def phase_difference(self, times: Array, start: float = 0.0) -> Array:
        """Eq. 7: ψ, in (−π, π], from ψ(0) = `start`.

        The addition theorem of the tangent takes c0 out of it. That leaves no division by B or D, either of
        which can be 0.
        """
        a, b, d_squared = self.constants
        c = -ROOT_2 * self.drift(np.zeros(()))  # (A² + D²) / B
        d, scaled = np.sqrt(abs(d_squared)), np.asarray(times) / (2 * ROOT_2)
        tangent = (np.tan if d_squared > 0 else np.tanh)(d * scaled) / d if d else scaled
        sine, cosine = np.sin(start / 2), np.cos(start / 2)
        half = cosine + tangent * (b * sine + a * cosine) + 1j * (sine - tangent * (a * sine + c * cosine))
        return np.angle(half**2)

    def as_printed(self, times: Array) -> Array:
        """Eq. 7 with the paper's A, from ψ(0) = 0."""
        (_, k12), (k21, _) = self.coupling
        a = (k12 - k21) * np.cos(self.phase_offset)
        _, b, d_squared = self.constants
        d = np.sqrt(complex(d_squared))
        return 2 * np.arctan(((d * np.tan(-d * times / (2 * ROOT_2) + np.arctan(a / d)) - a) / b).real)


def critical_excess(inter: float, beta: Array) -> Array:
    """Eq. 8: with K12 = K21 = `inter`, the pair breathes where |K11 − K22| exceeds this."""
    return 2 * inter * np.tan(beta)


def overall_coherence(psi: Array) -> Array:
    return np.abs(np.cos(psi / 2))
