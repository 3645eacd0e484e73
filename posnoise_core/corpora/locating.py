"""Find the cases, the splits and the truth in a corpus as people pack it."""

import re
from collections.abc import Sequence
from pathlib import PurePosixPath

from posnoise_core.corpora import pan_folders, pan_pairs
from posnoise_core.errors import InputError
from posnoise_core.intake.files import Files, is_about_the_corpus

_SPLITS = ("train", "test")
_TRUTH = re.compile(r"(?i)(?:.*[^a-z])?(?:ground)?truth(?:[^a-z].*)?\.(?:txt|jsonl?)")
_BESIDE_THE_CASES = ("authors.tsv", "contents.json")
_NAMES_LISTED, _MOST_ZIPS_DEEP = 5, 3


def holds_cases(files: Files) -> bool:
    return pan_folders.is_held_by(files) or pan_pairs.is_held_by(files)


def located(files: Files, split: str = "") -> Files:
    """Goes down to the one folder that has the cases, and takes their truth file along."""
    files = _unzipped(files)
    if holds_cases(files) or _split_folders(files) or not (folders := _with_cases(files)):
        return files
    if len(folders) > 1:
        listed = ", ".join(folders[:_NAMES_LISTED]) + ", …" * (len(folders) > _NAMES_LISTED)
        raise InputError(
            f"{files.title}: has cases in {len(folders)} folders ({listed}). Give one of them, or "
            "call one train and one test."
        )
    others = {path.parts[0] for path in files.paths if not _belongs_to_cases(path)} - set(folders)
    for name in sorted(others):
        files.pass_over(name, "it holds no cases")
    return _located_in(files, folders[0], split)


def splits(files: Files) -> dict[str, Files]:
    """`train` and `test`, or neither."""
    folders, truths = _split_folders(files), _truths(files.loose)
    by_split = {split: _located_in(files, folder, split) for split, folder in folders.items()}
    answered_apart = (
        any(_names(split, path.name) for path in truths)
        or _truths([path for path in files.paths if path.parts[0] == folder])
        for split, folder in folders.items()
    )
    if by_split and truths and not any(answered_apart):
        train, test = map(_case_names, by_split.values())
        if both := sorted(train & test):
            raise InputError(
                f"{files.label(truths[0])}: lies above both splits, and both have a case "
                f"{both[0].upper()}, so it is not plain which it answers. Put a truth file into "
                "each split's folder."
            )
    return by_split


def _located_in(files: Files, folder: str, split: str) -> Files:
    inner = files.under(folder)
    way_down = inner.name.removeprefix(files.name)
    split = split or next((one for one in _SPLITS if _names(one, way_down)), "")
    truths = [] if _truths(inner.loose) else _truths(files.loose)
    brought = {path: path for path in files.loose if path.name.lower() in _BESIDE_THE_CASES}
    if holds_cases(inner):
        brought |= {path: path.with_stem("truth") for path in _answering(files, truths, split)}
    else:
        brought |= {path: path for path in truths}
    return located(inner.adding(files, brought), split)


def _answering(files: Files, truths: list[PurePosixPath], split: str) -> list[PurePosixPath]:
    """The truth that is meant for a split, in each format that it has."""
    others = [one for one in _SPLITS if split and one != split]
    possible = [path for path in truths if not any(_names(one, path.name) for one in others)]
    chosen = (
        [path for path in possible if split and _names(split, path.name)]
        or [path for path in possible if path.stem.lower() == "truth"]
        or possible
    )
    if len({path.stem.lower() for path in chosen}) > 1:
        raise InputError(
            f"{files.title}: has several truth files ({', '.join(map(str, chosen))}), so it is not "
            "plain which answers the cases. Put the right one into their folder."
        )
    for path in possible:
        if path not in chosen:
            files.pass_over(path, f"{chosen[0]} answers the {split} cases".replace("  ", " "))
    return chosen


def _unzipped(files: Files) -> Files:
    """Zips are opened only where the corpus is in them: a backup beside it changes nothing."""
    given = files
    for _ in range(_MOST_ZIPS_DEEP):
        if not (wanted := _wanted_zips(files)):
            break
        files = files.opening(wanted)
    if _wanted_zips(files):
        raise InputError(
            f"{given.title}: has zips within zips, over {_MOST_ZIPS_DEEP} deep. Unpack them."
        )
    is_of_loose_texts = len(_other_files(given)) > 1 and not _has_cases_anywhere(files)
    return given if files is given or is_of_loose_texts else files


def _wanted_zips(files: Files) -> list[PurePosixPath]:
    zips = [path for path in files.paths if path.suffix.lower() == ".zip"]
    if not zips:
        return []
    if holds_cases(files):
        for path in zips:
            files.pass_over(path, "the cases lie unpacked beside it")
        return []
    filled = {path.parts[0] for path in _other_files(files) if len(path.parts) > 1}
    if len(filled) < 2 and not _with_cases(files):
        return [path for path in zips if str(path.with_suffix("")) not in filled]
    lacking = [split for split in _SPLITS if not any(_names(split, name) for name in filled)]
    return [
        path
        for path in zips
        if len(lacking) == 1 and _names(lacking[0], path.parts[0]) and path.parts[0] not in filled
    ]


def _other_files(files: Files) -> list[PurePosixPath]:
    """Neither zips, nor what goes with cases."""
    return [
        path
        for path in files.paths
        if not (path.suffix.lower() == ".zip" or is_about_the_corpus(path) or _truths([path]))
    ]


def _names(split: str, name: str) -> bool:
    return bool(re.search(rf"(?i)(?<![a-z]){split}(ing)?(?![a-z])", name))


def _split_folders(files: Files) -> dict[str, str]:
    named = {split: [f for f in files.folders if _names(split, f)] for split in _SPLITS}
    if any(len(folders) != 1 for folders in named.values()) or named["train"] == named["test"]:
        return {}
    return {split: folders[0] for split, folders in named.items()}


def _has_cases_anywhere(files: Files) -> bool:
    return holds_cases(files) or bool(_with_cases(files))


def _with_cases(files: Files) -> list[str]:
    """The top folders that have cases at any depth."""
    questioned, known = (
        {path.parent for path in files.paths if pan_folders.has_role(path, role)}
        for role in ("unknown", "known")
    )
    places = questioned & known | {path.parent for path in pan_pairs.pair_files(files, files.paths)}
    return sorted({place.parts[0] for place in places if place.parts})


def _case_names(files: Files) -> set[str]:
    names = pan_pairs.cases(files) if pan_pairs.is_held_by(files) else files.folders
    return {name.casefold() for name in names}


def _truths(paths: Sequence[PurePosixPath]) -> list[PurePosixPath]:
    return [path for path in paths if _TRUTH.fullmatch(path.name)]


def _belongs_to_cases(path: PurePosixPath) -> bool:
    is_named_so = bool(_truths([path])) or path.name.lower() in _BESIDE_THE_CASES
    return is_named_so and len(path.parts) == 1
