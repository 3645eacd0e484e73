"""Open a model file of any format."""

import io

import numpy as np

from posnoise_core.calibration import model_file
from posnoise_core.calibration.model import Model
from posnoise_core.errors import InputError
from posnoise_core.intake.readers.archives import unzipped
from posnoise_core.stored import model_format1, model_format2

MAX_MEGABYTES = 50
_READERS = {
    1: model_format1.from_arrays,
    2: model_format2.from_arrays,
    model_file.FORMAT_VERSION: model_file.from_arrays,
}


def open_model(name: str, data: bytes) -> Model:
    members = unzipped(name, data, MAX_MEGABYTES)
    try:
        arrays = {path[:-4]: np.load(io.BytesIO(content)) for path, content in members.items()}
        if (version := int(arrays["format_version"])) > model_file.FORMAT_VERSION:
            raise InputError(f"{name}: is from a newer version. Update POSNoise Workbench.")
        return _READERS[version](arrays)
    except (EOFError, KeyError, MemoryError, TypeError, ValueError) as error:
        raise InputError(
            f"{name}: is damaged, or is not a model made by 'posnoise calibrate' or the Case page."
        ) from error
