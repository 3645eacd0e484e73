from math import log10
from types import SimpleNamespace

import pytest

from posnoise_core.analysis.verify.sensitivity import Variant, doubt


@pytest.mark.parametrize(
    ("whole", "part", "said"),
    [
        (5, 1.2, "The result is not firm. Without a: inconclusive (1.2 times for)."),
        (5, 2.1, ""),
        (10.5, 9.5, ""),
    ],
)
def test_only_a_real_step_to_another_wording_is_a_doubt(whole, part, said):
    variants = [Variant("Short", None), Variant("Without a", SimpleNamespace(log10=log10(part)))]
    assert doubt(variants, log10(whole)) == said
