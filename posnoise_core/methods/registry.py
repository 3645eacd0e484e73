"""Every method, by the name that the command line takes. A new one needs a line here."""

from posnoise_core.methods.built_in import BuiltIn
from posnoise_core.methods.contract import MethodClass
from posnoise_core.methods.published import (
    baff,
    coav,
    delta,
    generalized_unmasking,
    impostors,
    lambdag,
    ngram_tracing,
    nncd,
    occav,
    profile_av,
    spatium,
    unmasking,
)

OF_THE_POSNOISE_PAPER: tuple[MethodClass, ...] = (
    coav.Coav,
    occav.Occav,
    nncd.Nncd,
    profile_av.ProfileAv,
    spatium.Spatium,
    unmasking.Unmasking,
)
_OTHERS: tuple[MethodClass, ...] = (
    generalized_unmasking.GeneralizedUnmasking,
    baff.Baff,
    lambdag.LambdaG,
    impostors.Impostors,
    delta.Delta,
    ngram_tracing.NgramTracing,
)
PUBLISHED = {method.name: method for method in OF_THE_POSNOISE_PAPER + _OTHERS}
METHODS: dict[str, MethodClass] = {BuiltIn.name: BuiltIn, **PUBLISHED}
