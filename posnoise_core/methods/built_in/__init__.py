"""The built-in method: four measures of two masked texts, fused into one score.

Other packages use the names below. Only fitting and the model's file know the modules.
"""

from posnoise_core.methods.built_in.changes import contrasts, highest_by_chance, sentence_starts
from posnoise_core.methods.built_in.cohort import LEAST_MEMBERS, TextFeatures, standings
from posnoise_core.methods.built_in.evidence import Evidence, explain
from posnoise_core.methods.built_in.fluency import not_prose
from posnoise_core.methods.built_in.habits import Habit
from posnoise_core.methods.built_in.method import BuiltIn, FusedScore
from posnoise_core.methods.built_in.profile import Profile
from posnoise_core.methods.built_in.segments import MOST_TOKENS

__all__ = [
    "LEAST_MEMBERS",
    "MOST_TOKENS",
    "BuiltIn",
    "Evidence",
    "FusedScore",
    "Habit",
    "Profile",
    "TextFeatures",
    "contrasts",
    "explain",
    "highest_by_chance",
    "not_prose",
    "sentence_starts",
    "standings",
]
