"""Find the cases, the splits and the truth in a corpus as people pack it."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePath

from posnoise_core.corpora import pan_folders, pan_pairs
from posnoise_core.errors import InputError
from posnoise_core.intake.files import Files
from posnoise_core.intake.listing import File

_SPLITS = ("train", "test")
_TRUTH = re.compile(r"(?i)(?:.*[^a-z])?(?:ground)?truth(?:[^a-z].*)?\.(?:txt|jsonl?)")
_BESIDE_THE_CASES = ("authors.tsv", "contents.json")
_NAMES_LISTED = 5


def holds_cases(files: Files) -> bool:
    return pan_folders.is_held_by(files) or pan_pairs.is_held_by(files)


def located(files: Files, split: str = "") -> Files:
    """Return the files of the one folder that has the cases, with their truth file."""
    files = _without_backups(files)
    if holds_cases(files) or _split_folders(files) or not (folders := _with_cases(files)):
        return files
    if len(folders) > 1:
        listed = ", ".join(folders[:_NAMES_LISTED]) + (
            ", …" if len(folders) > _NAMES_LISTED else ""
        )
        raise InputError(
            f"{files.title}: has cases in {len(folders)} folders ({listed}). Give one of them, or "
            "call one train and one test."
        )
    others = {file.parts[0] for file in files if not _belongs_to_cases(file)} - set(folders)
    for name in sorted(others):
        files.warn(f"{PurePath(files.name, name)} was not read, as it holds no cases.")
    return _located_in(files, folders[0], split)


def splits(files: Files) -> dict[str, Files]:
    """Return the `train` and the `test` split, or neither."""
    folders, truths = _split_folders(files), _truths(files.loose)
    by_split = {split: _located_in(files, folder, split) for split, folder in folders.items()}
    answered_apart = (
        any(_names(split, file.parts[0]) for file in truths)
        or _truths([file for file in files if file.parts[0] == folder])
        for split, folder in folders.items()
    )
    if by_split and truths and not any(answered_apart):
        train, test = map(_case_names, by_split.values())
        if both := sorted(train & test):
            raise InputError(
                f"{truths[0].label}: lies above both splits, and both have a case "
                f"{both[0].upper()}, so it is not plain which it answers. Put a truth file into "
                "each split's folder."
            )
    return by_split


def _located_in(files: Files, folder: str, split: str) -> Files:
    inner = files.under(folder)
    way_down = inner.name.removeprefix(files.name)
    split = split or next((one for one in _SPLITS if _names(one, way_down)), "")
    truths = [] if _truths(inner.loose) else _truths(files.loose)
    if holds_cases(inner):
        answering = _answering(files, truths, split)
        truths = [replace(file, parts=(f"truth{file.path.suffix}",)) for file in answering]
    lacking = set(_BESIDE_THE_CASES) - {file.parts[0].lower() for file in inner.loose}
    brought = [file for file in files.loose if file.parts[0].lower() in lacking]
    return located(replace(inner, listed=[*inner, *truths, *brought]), split)


def _answering(files: Files, truths: list[File], split: str) -> list[File]:
    """Return the truth that is meant for a split, in each format that it has."""
    others = [one for one in _SPLITS if split and one != split]
    possible = [file for file in truths if not any(_names(one, file.parts[0]) for one in others)]
    chosen = (
        [file for file in possible if split and _names(split, file.parts[0])]
        or [file for file in possible if file.path.stem.lower() == "truth"]
        or possible
    )
    if len({file.path.stem.lower() for file in chosen}) > 1:
        raise InputError(
            f"{files.title}: has several truth files ({', '.join(f.parts[0] for f in chosen)}), so "
            "it is not plain which answers the cases. Put the right one into their folder."
        )
    for file in possible:
        if file not in chosen:
            files.pass_over(file, f"{chosen[0].parts[0]} answers these cases")
    return chosen


def _without_backups(files: Files) -> Files:
    """Return the files without zips beside unpacked cases, unless one is the missing split."""
    depth = min((len(file.zips) for file in files), default=0)

    def zip_of(file: File) -> str:
        return next(iter(file.zips[depth:]), file.label if file.is_named_as_archive else "")

    unpacked = replace(files, listed=[file for file in files if not zip_of(file)])
    if len(unpacked.listed) == len(files.listed) or not (
        holds_cases(unpacked) or _with_cases(unpacked)
    ):
        return files
    lacking = [split for split in _SPLITS if not any(_names(split, f) for f in unpacked.folders)]
    backups = {
        zip_of(f) for f in files if len(lacking) != 1 or not _names(lacking[0], f.parts[0])
    } - {""}
    for label in sorted(backups):
        files.warn(f"{label} was not read, as the cases lie unpacked beside it.")
    return replace(files, listed=[file for file in files if zip_of(file) not in backups])


def _names(split: str, name: str) -> bool:
    return bool(re.search(rf"(?i)(?<![a-z]){split}(ing)?(?![a-z])", name))


def _split_folders(files: Files) -> dict[str, str]:
    named = {split: [f for f in files.folders if _names(split, f)] for split in _SPLITS}
    if any(len(folders) != 1 for folders in named.values()) or named["train"] == named["test"]:
        return {}
    return {split: folders[0] for split, folders in named.items()}


def _with_cases(files: Files) -> list[str]:
    """Return the top folders that have cases at any depth."""
    questioned, known = (
        {file.parts[:-1] for file in files if pan_folders.has_role(file, role)}
        for role in ("unknown", "known")
    )
    places = questioned & known | {file.parts[:-1] for file in pan_pairs.pair_files(files)}
    return sorted({place[0] for place in places if place})


def _case_names(files: Files) -> set[str]:
    names = pan_pairs.cases(files) if pan_pairs.is_held_by(files) else files.folders
    return {name.casefold() for name in names}


def _truths(files: Sequence[File]) -> list[File]:
    return [file for file in files if _TRUTH.fullmatch(file.parts[-1])]


def _belongs_to_cases(file: File) -> bool:
    return len(file.parts) == 1 and bool(
        _truths([file]) or file.parts[0].lower() in _BESIDE_THE_CASES
    )
