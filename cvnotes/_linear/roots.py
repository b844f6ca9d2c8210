"""Invert stacks of Gram matrices by their Cholesky factors, with numpy alone.

numpy has no triangular inverse, and SciPy's brings a second pool of threads, which
stalls beside numpy's.
"""

from functools import cache

import numpy as np

from .._checks.inputs import Array


def inverse_root(grams: Array) -> tuple[Array, Array | float]:
    """Return triangular W with W Wᵀ = gram⁻¹, and infinity for each singular gram."""
    try:
        if (n := grams.shape[-1]) > 24:  # The border would take twice as long, or more.
            return _by_halves(np.linalg.cholesky(grams)).mT, 0.0
        # The Cholesky factor of [[G, I], [I, anything large]] has W in its corner.
        bordered = np.empty((*grams.shape[:-2], 2 * n, 2 * n))
        bordered[:], bordered[..., :n, :n] = _border(n), grams
        return np.linalg.cholesky(bordered)[..., n:, :n], 0.0
    except np.linalg.LinAlgError:
        if grams.ndim == 2:
            return np.zeros_like(grams), np.inf
        # numpy does not say which matrix failed, so ask about each in turn.
        roots, failures = zip(*map(inverse_root, grams), strict=True)
        return np.array(roots), np.array(np.broadcast_arrays(*failures))


@cache
def _border(n: int) -> Array:
    return np.kron([[0, 1], [1, 1e100]], np.eye(n))


def _by_halves(lower: Array) -> Array:
    """Invert a triangle's two corners as one stack. At an odd size they share a row."""
    if lower.shape[-1] == 1:
        return 1 / lower
    h, inverse = (lower.shape[-1] + 1) // 2, np.zeros(lower.shape)
    halves = _by_halves(np.array([lower[..., :h, :h], lower[..., -h:, -h:]]))
    inverse[..., :h, :h], inverse[..., -h:, -h:] = halves
    inverse[..., h:, :h] = -inverse[..., h:, h:] @ (lower[..., h:, :h] @ halves[0])
    return inverse
