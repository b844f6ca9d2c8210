import numpy as np
import pytest
from pytest import approx

from cvnotes._linear.roots import inverse_root


def grams(n, stack=(3, 2)):
    rows = np.random.default_rng(0).normal(size=(*stack, 3 * n, n))
    return rows.mT @ rows


@pytest.mark.parametrize("scale", [1e-60, 1, 1e180])
@pytest.mark.parametrize("n", [1, 2, 11, 24, 25, 37, 64])
def test_it_inverts_the_cholesky_factor(n, scale):
    root, failure = inverse_root(scale * grams(n))
    assert root * scale**0.5 == approx(np.linalg.inv(np.linalg.cholesky(grams(n))).mT)
    assert failure == 0 and not np.tril(root, -1).any()


@pytest.mark.parametrize("n", [3, 30])
def test_a_singular_matrix_spoils_only_its_own_place(n):
    stack = grams(n)
    stack[1, 0] = 0
    root, failure = inverse_root(stack)
    assert np.argwhere(failure).tolist() == [[1, 0]]
    assert root[1, 1] == approx(inverse_root(stack[1, 1])[0])
