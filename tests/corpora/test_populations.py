from collections import Counter
from dataclasses import replace

from posnoise_core.corpora import examples, loading
from posnoise_core.corpora.case import Case
from posnoise_core.corpora.population import Population
from posnoise_core.documents.document import Author, Document
from posnoise_core.documents.writer import Writer


def test_each_author_gives_one_y_and_one_n_case_and_the_splits_share_nobody():
    test, train, population = loading.from_authors("", examples.presidents())
    names = [{name for case in corpus.cases for name in case.authors} for corpus in (test, train)]
    assert not names[0] & names[1]
    assert {author.name for author in population.authors} == names[1]
    labelled = list(zip(test.cases, test.same_author, strict=True))
    assert set(Counter((case.authors[0], same) for case, same in labelled).values()) == {1}
    for case, same in labelled:
        assert (case.authors[0] == case.authors[1]) == same
        assert case.questioned.text[:100] not in "".join(known.text for known in case.known)


def test_impostors_are_never_the_cases_authors_by_name_or_by_text():
    first, second, third, fourth = authors = examples.presidents()[:4]
    population = Population("", authors)
    retyped = Document("", first.documents[0].text[500:1500].upper().replace(" ", "\r\n"))
    case = Case(retyped, (Document("", f"{second.documents[1].text} Signed."),))
    assert set(population.impostors(case)) == {third, fourth}
    assert population.impostors(replace(case, authors=(third.name.lower(),))) == [fourth]


def test_the_order_of_the_reference_does_not_matter(one_author):
    def texts(authors):
        return [set(author.documents) for author in Population("", authors).impostors(one_author)]

    authors = examples.presidents()
    renamed = [Author(Writer(f"{n}"), a.documents[::-1]) for n, a in enumerate(reversed(authors))]
    assert texts(authors) == texts(renamed)


def test_only_examples_get_the_other_presidents(two_authors):
    names = [author.name for author in examples.example_population(two_authors).authors]
    assert "Harry S. Truman" in names or "Harry S Truman" in names
    assert not {"Ronald Reagan", "Franklin D. Roosevelt", "George Washington"} & set(names)
    own = replace(two_authors, questioned=Document(two_authors.questioned.name, "My own text."))
    assert examples.example_population(own) is None
