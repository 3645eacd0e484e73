"""Fit the built-in likelihood ratio on the training authors in POSNOISE_DATA."""

from posnoise_core.calibration import model_file, training
from tools import training_data
from tools.data import ENGLISH

if __name__ == "__main__":
    model = training.fit(training_data.measured_trials())
    model_file.shipped_path(ENGLISH).write_bytes(model_file.to_bytes(model))
    print(f"Cllr {model.calibrator.validation.cllr:.3f} in the validation")
