"""Every verification method, by the name that the command line takes."""

from posnoise_core.verifiers.baff import Baff
from posnoise_core.verifiers.coav import Coav
from posnoise_core.verifiers.contract import Verifier
from posnoise_core.verifiers.generalized_unmasking import GeneralizedUnmasking
from posnoise_core.verifiers.impostors import Impostors
from posnoise_core.verifiers.lambdag import LambdaG
from posnoise_core.verifiers.nncd import Nncd
from posnoise_core.verifiers.occav import Occav
from posnoise_core.verifiers.profile import Profile
from posnoise_core.verifiers.spatium import Spatium
from posnoise_core.verifiers.unmasking import Unmasking

Method = type[Verifier]

OF_THE_POSNOISE_PAPER: tuple[Method, ...] = (Coav, Occav, Nncd, Profile, Spatium, Unmasking)
_OTHERS: tuple[Method, ...] = (GeneralizedUnmasking, Baff, LambdaG, Impostors)
METHODS = {method.name: method for method in OF_THE_POSNOISE_PAPER + _OTHERS}
