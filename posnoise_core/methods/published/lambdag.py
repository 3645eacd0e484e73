"""LambdaG (Nini, Halvani, Graner, Gherardi and Ishihara): whose grammar predicts the text best?"""

import math
from dataclasses import dataclass

import numpy as np

from posnoise_core.errors import CannotAssessError
from posnoise_core.methods.contract import Method, Profiles, Score
from posnoise_core.methods.learning import logistic
from posnoise_core.methods.passage import Passage, tokenise
from posnoise_core.methods.pictures import Lineup
from posnoise_core.methods.published import kneser_ney

ORDER, REFERENCE_MODELS = 10, 30
_LEAST_IMPOSTORS = 3
# Reference models get as many sentences as the candidate's, so overlong ones would favour it.
_MOST_WORDS_PER_SENTENCE = 100


@dataclass(frozen=True)
class LambdaG(Method[list[list[str]]]):
    name = "lambdag"
    label = "LambdaG"
    idea = "The candidate's grammar predicts the text better than other authors' grammar does."
    needs_population = True
    is_random = True

    @staticmethod
    def profile(passage: Passage) -> list[list[str]]:
        return [tokenise(sentence.lower()) for sentence in passage.sentences]

    def compare(self, profiles: Profiles[list[list[str]]], seed: int) -> Score:
        questioned, known, case = profiles
        case.usable_impostors(_LEAST_IMPOSTORS)
        pool = [
            sentence for _, passage in case.impostors for sentence in passage.derive(self.profile)
        ]
        if len(case.known.words) > _MOST_WORDS_PER_SENTENCE * len(known):
            raise CannotAssessError("The known texts have too few sentence ends for LambdaG.")
        if len(pool) < len(known):
            raise CannotAssessError(
                f"Too little reference text: {len(pool)} sentences, where LambdaG needs as many as "
                f"the known texts have, {len(known)}."
            )
        rng = case.rng(seed)
        samples = [
            [pool[at] for at in rng.choice(len(pool), len(known), replace=False).tolist()]
            for _ in range(REFERENCE_MODELS)
        ]
        surprise = -np.log10(kneser_ney.probabilities([known, *samples], questioned, ORDER))
        own, *others = surprise.sum(axis=1).tolist()
        tokens = sum(map(len, questioned))
        # The square-root correction (Barlow, Nini and Manino 2026) needs no training.
        log10_ratio = (float(np.mean(others)) - own) / math.sqrt(tokens)
        picture = Lineup(
            "Surprise at the questioned text, per token",
            own / tokens,
            [("Mixed sample", other / tokens) for other in others],
        )
        return Score(logistic(log10_ratio * math.log(10)), picture)
