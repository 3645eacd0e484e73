"""Cross-validation for the audit's probes."""

from typing import Any

import numpy as np

from posnoise_core.methods.learning import Floats, Labels


def held_out(model: Any, features: Floats, same: Labels) -> Floats:
    """Return each case's score from a model fitted without it, in up to ten folds."""
    from sklearn.model_selection import StratifiedKFold, cross_val_predict

    folds = StratifiedKFold(min(10, same.sum(), (~same).sum()), shuffle=True, random_state=0)
    if not np.ptp(features, axis=0).any():
        return np.full(len(same), 0.5)
    return np.asarray(
        cross_val_predict(model, features, same, cv=folds, method="predict_proba")[:, 1]
    )
