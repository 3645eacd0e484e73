"""Fit the weights and thresholds of a scan, on training authors."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, logsumexp, softmax
from sklearn.linear_model import QuantileRegressor

from posnoise_core.calibration.decisions import ScanErrors, ScanFit, length_shares
from posnoise_core.methods.built_in import changes
from posnoise_core.methods.built_in.changes import Candidate
from posnoise_core.methods.built_in.scorer import Scorer
from posnoise_core.methods.learning import Floats
from posnoise_core.methods.tokens import Tokens
from tools import data, scan_trials
from tools.collection_trials import TOKENS_PER_WORD, share_by_genre
from tools.scan_trials import Documents, Trial
from tools.training import authors as training_authors

TWO_TEXTS = "two texts"
# By name: the design, and how many writers a genre gives at most.
_DESIGNS = {
    "short": (scan_trials.SHORT, 15),
    "paper": (scan_trials.PAPER, 20),
    "thesis": (scan_trials.THESIS, 40),
    "whole": (scan_trials.WHOLE, 20),
}
_PAIRS_OF_TEXTS, _TWO_TEXTS = 40, scan_trials.Design(1000, 1400, 700)
# A little under what is promised, since other kinds of text scatter about it.
_FALSE_ALARMS, _PROMISED, _WORST_GENRE = 0.08, 0.1, 1 / 3
_ROUNDS, _ALARM_COST, _SHARPNESS, _RIDGE = 4, 2, 4, 4
_LEAST_TRIALS, _LEAST_IN_GENRE = 15, 9


class Scanned(NamedTuple):
    genre: str
    design: str
    is_one_writer: bool
    windows: int
    candidates: list[Candidate]
    weights: Sequence[float] = ()
    """Term weights that were fitted without its genre."""


def _cut(texts: Sequence[Tokens], start: float, end: float) -> Tokens:
    return Tokens.join(texts)[round(start * TOKENS_PER_WORD) : round(end * TOKENS_PER_WORD)]


def measured(genre: str, scorer: Scorer) -> list[Scanned]:
    authors = training_authors.masked(genre)
    documents = Documents(
        [author.texts for author in authors],
        [author.topic for author in authors],
        lambda text: len(text) / TOKENS_PER_WORD,
        _cut,
    )

    def scanned(design: str, trial: Trial[Tokens]) -> Scanned:
        whole = Tokens.join(trial.parts).numbered(0)  # one document, whose joins do not show
        search = changes.contrasts(whole, scorer)
        windows = search.windows()
        candidates = [one for window in windows for one in search.candidates(window)]
        return Scanned(genre, design, trial.is_one_writer, len(windows), candidates)

    scans = [scanned(TWO_TEXTS, trial) for trial in documents.of_two_texts(_PAIRS_OF_TEXTS)]
    for name, (design, most) in _DESIGNS.items():
        scans += [scanned(name, trial) for trial in documents.of_design(design, most)]
    return scans


def fit(scans: Sequence[Scanned]) -> dict[str, ScanFit]:
    """Return each language's fit. The weights are learnt in English, which has most genres."""
    by_language: dict[str, list[Scanned]] = {}
    for one in scans:
        by_language.setdefault(data.language_in(one.genre).code, []).append(one)
    english = by_language[data.ENGLISH.code]
    weights = _term_weights(english)
    # Thresholds and rates come from weights that lacked the genre, as they mostly lack a user's.
    english = by_language[data.ENGLISH.code] = list(_cross_validated(english))
    own = [one for one in english if one.is_one_writer]
    peaks = np.array([_peak(one) for one in own if one.design == "thesis"])
    # The tail is taken for exponential, whose scale is the mean excess.
    start = np.quantile(peaks, 0.75)
    tail = float((peaks[peaks > start] - start).mean())
    flat = ScanFit(list(weights), [0.0] * len(length_shares(1000)), tail, [])
    common = _raised(flat, own, np.eye(len(flat.thresholds)))
    # Another language has too few trials for more than a shift at each end.
    ramp = np.linspace(0, 1, len(flat.thresholds))
    fits = {}
    for code, trials in by_language.items():
        own = [one for one in trials if one.is_one_writer]
        fitted = common if trials is english else _raised(common, own, np.array([1 - ramp, ramp]))
        fitted = _safe_in_each_genre(fitted, own)
        fits[code] = fitted._replace(errors=_errors(fitted, trials))
    return fits


def _cross_validated(scans: Sequence[Scanned]) -> Iterator[Scanned]:
    for genre in dict.fromkeys(one.genre for one in scans):
        weights = list(_term_weights([one for one in scans if one.genre != genre]))
        yield from (one._replace(weights=weights) for one in scans if one.genre == genre)


def _peak(scan: Scanned) -> float:
    return max(float(one.terms @ scan.weights) for one in scan.candidates)


def _score(scan: Scanned, fit: ScanFit) -> float:
    fit = fit._replace(term_weights=list(scan.weights or fit.term_weights))
    return max(fit.score(one.terms, one.window_tokens, scan.windows) for one in scan.candidates)


def _term_weights(scans: Sequence[Scanned]) -> Floats:
    """Fit a logistic regression of each document on its likeliest stretch.

    In each round, one writer's documents count for more in the genres that had too many alarms.
    """
    scans = [one for one in scans if one.design not in ("short", "whole")]
    most = max(len(one.candidates) for one in scans)
    terms = np.array([[c.terms for c in (one.candidates * most)[:most]] for one in scans])
    is_own = np.array([one.is_one_writer for one in scans])
    designs, genres = (np.array([getattr(s, name) for s in scans]) for name in ("design", "genre"))
    # Each design counts alike.
    counts = np.array([(designs == design).sum() for design in designs])
    cases = np.where(is_own, _ALARM_COST, 1) * counts.mean() / counts

    def loss(weights: Floats) -> tuple[float, Floats]:
        sharpened = _SHARPNESS * terms @ weights
        peaks, sign = logsumexp(sharpened, axis=1) / _SHARPNESS, np.where(is_own, 1, -1)
        slopes = (cases * sign * expit(sign * peaks))[:, None] * softmax(sharpened, axis=1)
        total = cases @ np.logaddexp(0, sign * peaks) + _RIDGE * weights @ weights
        return total, np.einsum("dc,dct->t", slopes, terms) + 2 * _RIDGE * weights

    weights = np.zeros(terms.shape[-1])
    for _ in range(_ROUNDS):
        weights = minimize(loss, weights, jac=True).x
        peaks = (terms @ weights).max(axis=1)
        for of_design in (is_own & (designs == design) for design in np.unique(designs)):
            is_alarm = peaks > np.quantile(peaks[of_design], 1 - _FALSE_ALARMS)
            for cell in (of_design & (genres == genre) for genre in np.unique(genres)):
                if is_alarm[cell].sum() > max(1, 0.12 * cell.sum()):
                    cases[cell] *= 1.6
    return np.asarray(weights / np.log(10))


def _raised(fit: ScanFit, own: Sequence[Scanned], shapes: Floats) -> ScanFit:
    """Add to the thresholds the mixture of the `shapes` that leaves the wanted false alarms."""
    longest = (max(one.window_tokens for one in scan.candidates) for scan in own)
    terms = np.array(list(map(length_shares, longest))) @ shapes.T
    line = QuantileRegressor(quantile=1 - _FALSE_ALARMS, alpha=0, fit_intercept=False)
    line.fit(terms, [_score(one, fit) for one in own])
    # The regression runs through some trials, which rounding must not turn into alarms.
    return fit._replace(thresholds=list(fit.thresholds + line.coef_ @ shapes + 0.005))


def _safe_in_each_genre(fit: ScanFit, own: Sequence[Scanned]) -> ScanFit:
    """Raise the thresholds near each length until neither it nor a genre has too many alarms."""
    cells = [*dict.fromkeys((s.design, s.genre) for s in own), *((d, "") for d in _designs())]
    for design, genre in cells:
        if scans := [one for one in own if one.design == design and genre in ("", one.genre)]:
            most = np.ceil(_WORST_GENRE * len(scans)) if genre else _PROMISED * len(scans)
            shares = np.mean([length_shares(s.candidates[0].window_tokens) for s in scans], axis=0)
            while sum(_score(one, fit) > 0 for one in scans) > most:
                fit = fit._replace(thresholds=list(fit.thresholds + 0.01 * shares))
    return fit


def _designs() -> dict[str, scan_trials.Design]:
    return {name: design for name, (design, _) in _DESIGNS.items()} | {TWO_TEXTS: _TWO_TEXTS}


def _errors(fit: ScanFit, scans: Sequence[Scanned]) -> list[ScanErrors]:
    errors = []
    for name, design in sorted(_designs().items(), key=lambda one: one[1]):
        flags = [(one, _score(one, fit) > 0) for one in scans if one.design == name]
        alarms = [(one.genre, flag) for one, flag in flags if one.is_one_writer]
        misses = [(one.genre, not flag) for one, flag in flags if not one.is_one_writer]
        if len(alarms) >= _LEAST_TRIALS:
            errors.append(
                ScanErrors(
                    least_words=design.least_words,
                    most_words=design.most_words,
                    false_alarms=share_by_genre(alarms, _LEAST_IN_GENRE),
                    foreign_words=design.foreign_words,
                    misses=share_by_genre(misses) if misses else None,
                )
            )
    return errors
