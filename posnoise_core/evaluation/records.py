"""An experiment's results as JSON can hold them, so that a workspace can keep them."""

from dataclasses import asdict, replace
from typing import Any

from posnoise_core.evaluation.experiment import Result
from posnoise_core.evaluation.topics import Leak
from posnoise_core.masking.maskings import Masking
from posnoise_core.methods.registry import METHODS


def to_record(item: Result | Leak) -> dict[str, Any]:
    masking = item.masking and asdict(item.masking)
    if isinstance(item, Leak):
        return {"masking": masking, "accuracy": item.accuracy}
    return vars(item) | {"masking": masking, "method": item.method.name}


def from_record(record: dict[str, Any]) -> Result | Leak:
    masking = record["masking"] and Masking(**record["masking"])
    if "method" not in record:
        return Leak(masking, record["accuracy"])
    return replace(Result(**record), masking=masking, method=METHODS[record["method"]])
