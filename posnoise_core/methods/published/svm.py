"""Linear SVMs for all folds of a cross-validation at once.

The objective is that of scikit-learn's default LinearSVC. Unmasking fits thousands of tiny SVMs
for one case, and one call to that class for each takes far longer than the arithmetic.
"""

import numpy as np

from posnoise_core.methods.learning import Floats, Labels

_MOST_STEPS = 25


def fit_folds(
    samples: Floats, signs: Floats, costs: Floats, within_margin: Labels | None = None
) -> tuple[Floats, Floats]:
    """Return the feature weights and every sample's decision value for each row of `costs`.

    A sample's cost is its C, or 0 to hold it out. With the squared hinge loss, the solution is a
    ridge regression on the samples within the margin: solve, see which those are, and repeat
    (Keerthi and DeCoste 2005). `within_margin` is a first guess, which only saves steps.
    """
    samples = np.column_stack([samples, np.ones(len(samples))])
    count, width = samples.shape
    gram = samples @ samples.T if count < width else None
    active = (costs > 0) if within_margin is None else (costs > 0) & within_margin
    weights, decisions = np.zeros((len(costs), width)), np.zeros(costs.shape)
    unsettled = np.arange(len(costs))
    for _ in range(_MOST_STEPS):
        scale = np.sqrt(2 * costs[unsettled] * active[unsettled])
        if gram is None:
            weighted = samples.T * scale[:, None, :] ** 2
            weights[unsettled] = _solve(weighted @ samples, weighted @ signs)
        else:
            weights[unsettled] = _dual(gram, signs, scale) @ samples
        decisions = weights @ samples.T
        previous, active = active, (costs > 0) & (decisions * signs < 1)
        if not len(unsettled := np.flatnonzero((previous != active).any(axis=1))):
            break
    return weights[:, :-1], decisions


def _dual(gram: Floats, signs: Floats, scale: Floats) -> Floats:
    """Return each sample's dual coefficient, solving for little more than the active ones."""
    kept = np.argsort(-scale, axis=1)[:, : np.count_nonzero(scale, axis=1).max()]
    rows = np.arange(len(scale))[:, None]
    parts, scale = np.zeros_like(scale), scale[rows, kept]
    systems = gram.take(kept[:, :, None] * len(gram) + kept[:, None, :])
    systems *= scale[:, :, None] * scale[:, None, :]
    parts[rows, kept] = scale * _solve(systems, scale * signs[kept])
    return parts


def _solve(systems: Floats, targets: Floats) -> Floats:
    """Add the ridge to the systems, in place, and return their solutions."""
    np.einsum("fii->fi", systems)[:] += 1
    return np.asarray(np.linalg.solve(systems, targets[:, :, None])[:, :, 0], np.float64)
