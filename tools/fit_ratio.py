"""Fit the built-in likelihood ratio on the training authors in POSNOISE_DATA."""

import argparse

from posnoise_core.calibration import model_file
from posnoise_core.languages import language_of
from tools.training import models

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("codes", nargs="*", default=["en"], help="of languages (default: en)")
    for language in map(language_of, parser.parse_args().codes):
        model = models.fitted(language)
        language.fitted_folder.mkdir(exist_ok=True)
        model_file.shipped_path(language).write_bytes(model_file.to_bytes(model))
        print(f"{language.name}: Cllr {model.calibrator.validation.cllr:.3f} in the validation")
