"""The built-in method: a few measures of two masked texts, fused into one score.

Other packages use the names below. Only fitting and the model's files know the modules.
"""

from posnoise_core.methods.built_in.capitals import are_imposed as has_imposed_capitals
from posnoise_core.methods.built_in.changes import contrasts, highest_by_chance, sentence_starts
from posnoise_core.methods.built_in.evidence import Evidence, explain
from posnoise_core.methods.built_in.features import TextFeatures
from posnoise_core.methods.built_in.fluency import is_in_order, rare_trigrams
from posnoise_core.methods.built_in.habits import Habit, SeparatingHabit, separating_habits
from posnoise_core.methods.built_in.kinds import KINDS, ONE_KIND, OTHER, UNNAMED, NamedKinds
from posnoise_core.methods.built_in.method import BuiltIn
from posnoise_core.methods.built_in.patterns import Line
from posnoise_core.methods.built_in.profile import Profile
from posnoise_core.methods.built_in.scorer import CaseScore, Scorer, Scores
from posnoise_core.methods.built_in.segments import MOST_TOKENS
from posnoise_core.methods.built_in.standing import MOST_OTHERS, Other, OthersLevel

__all__ = [
    "KINDS",
    "MOST_OTHERS",
    "MOST_TOKENS",
    "ONE_KIND",
    "OTHER",
    "UNNAMED",
    "BuiltIn",
    "CaseScore",
    "Evidence",
    "Habit",
    "Line",
    "NamedKinds",
    "Other",
    "OthersLevel",
    "Profile",
    "Scorer",
    "Scores",
    "SeparatingHabit",
    "TextFeatures",
    "contrasts",
    "explain",
    "has_imposed_capitals",
    "highest_by_chance",
    "is_in_order",
    "rare_trigrams",
    "sentence_starts",
    "separating_habits",
]
