"""What both forms of Unmasking share: drawing a curve, and learning to read curves."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from posnoise_core.methods.learning import Floats, Labels, folds, logistic
from posnoise_core.methods.published import svm


def as_features(
    questioned: Sequence[str], known: Sequence[str], most: int
) -> tuple[list[NDArray[np.intp]], int]:
    """Return both sides with each word as its feature's number, and the number of features.

    The features are the words of highest mean relative frequency. Other words get the next number.
    """
    left, right = Counter(questioned), Counter(known)
    weight = {w: left[w] * len(known) + right[w] * len(questioned) for w in sorted(left | right)}
    commonest = sorted(weight, key=weight.__getitem__, reverse=True)[:most]
    number = {word: at for at, word in enumerate(commonest)}
    sides = [np.array([number.get(w, len(number)) for w in side]) for side in (questioned, known)]
    return sides, len(number)


def counted(chunks: NDArray[np.intp], features: int) -> Floats:
    cells = chunks + (features + 1) * np.arange(len(chunks))[:, None]
    counts = np.bincount(cells.ravel(), minlength=len(chunks) * (features + 1))
    return counts.reshape(len(chunks), -1)[:, :-1].astype(float)


def unmask(questioned: Floats, known: Floats, rounds: int, dropped: int, fold_count: int) -> Floats:
    """Return each round's cross-validated accuracy, which is chance once features run out.

    After a round, the `dropped` most positive and most negative features go. Both sides weigh the
    same, in the fit and in the accuracy, however many chunks each has.
    """
    sides = (questioned, known)
    samples = np.vstack(sides)
    signs = np.repeat([1.0, -1.0], [len(side) for side in sides])
    share = np.concatenate([np.full(len(side), 0.5 / len(side)) for side in sides])
    fold = np.concatenate([np.arange(len(side)) % fold_count for side in sides])
    costs = (fold != np.arange(fold_count)[:, None]) * share * len(samples)
    curve, within_margin = np.full(rounds, 0.5), None
    for turn in range(rounds):
        weights, decisions = svm.fit_folds(samples, signs, costs, within_margin)
        margins = decisions * signs
        curve[turn] = share @ (margins[fold, np.arange(len(fold))] > 0)
        if samples.shape[1] <= 2 * dropped:
            break
        samples = samples[:, np.argsort(weights.mean(axis=0), kind="stable")[dropped:-dropped]]
        within_margin = margins < 1
    return curve


def fit_reader(descriptions: Floats, same: Labels) -> tuple[list[float], Floats]:
    """Fit a calibrated SVM to the curves. Return its weights and cross-validated scores."""
    from sklearn.linear_model import LogisticRegression

    fitted = [train for train, _ in folds(same)] + [np.arange(len(same))]
    costs = np.zeros((len(fitted), len(same)))
    for row, train in zip(costs, fitted, strict=True):
        row[train] = np.where(same[train], 0.5 / same[train].mean(), 0.5 / (~same[train]).mean())
    weights, decisions = svm.fit_folds(descriptions, np.where(same, 1.0, -1.0), costs)
    held_out = decisions[costs[:-1].argmin(axis=0), np.arange(len(same))]
    calibration = LogisticRegression(class_weight="balanced").fit(decisions[-1][:, None], same)
    slope, offset = calibration.coef_.item(), calibration.intercept_.item()
    bias = decisions[-1, 0] - descriptions[0] @ weights[-1]
    scores = np.array([logistic(slope * margin + offset) for margin in held_out])
    return [*(slope * weights[-1]).tolist(), float(slope * bias + offset)], scores


def read(description: Floats, reader: Sequence[float]) -> float:
    return logistic(float(np.append(description, 1) @ reader))
