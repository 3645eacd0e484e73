from posnoise_core.languages import language_of
from posnoise_core.masking.tagging.tagger import Tagger

ENGLISH = language_of("en")


class NoTagger(Tagger):
    """For work that must be done without the model."""

    def __init__(self):
        super().__init__(ENGLISH)

    def load(self):
        raise AssertionError("The tagger was used.")
