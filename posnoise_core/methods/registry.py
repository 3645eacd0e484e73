"""Every verification method, by the name that the command line takes."""

from posnoise_core.methods.baff import Baff
from posnoise_core.methods.coav import Coav
from posnoise_core.methods.contract import Verifier
from posnoise_core.methods.generalized_unmasking import GeneralizedUnmasking
from posnoise_core.methods.impostors import Impostors
from posnoise_core.methods.lambdag import LambdaG
from posnoise_core.methods.nncd import Nncd
from posnoise_core.methods.occav import Occav
from posnoise_core.methods.profile_av import Profile
from posnoise_core.methods.spatium import Spatium
from posnoise_core.methods.unmasking import Unmasking

Method = type[Verifier]

OF_THE_POSNOISE_PAPER: tuple[Method, ...] = (Coav, Occav, Nncd, Profile, Spatium, Unmasking)
_OTHERS: tuple[Method, ...] = (GeneralizedUnmasking, Baff, LambdaG, Impostors)
METHODS = {method.name: method for method in OF_THE_POSNOISE_PAPER + _OTHERS}
