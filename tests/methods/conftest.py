import pytest

from posnoise_core.corpora.examples import example_population
from posnoise_core.masking.maskings import Masking
from posnoise_core.methods.masker import Masker


@pytest.fixture(scope="session")
def case(tagger, one_author):
    return Masker(Masking("posnoise"), tagger, with_tags=True).case(
        one_author, example_population(one_author)
    )
