"""Find the cases, the splits and the truth in a corpus as people pack it."""

import re
from pathlib import PurePosixPath

from posnoise_core.corpora import pan_folders, pan_pairs
from posnoise_core.corpora.files import Files
from posnoise_core.errors import InputError

_SPLITS = ("train", "test")
_TRUTH = re.compile(r"(?i).*truth.*\.(?:txt|jsonl?)")
_BESIDE_THE_CASES = ("authors.tsv", "contents.json")
_NAMES_LISTED = 5


def holds_cases(files: Files) -> bool:
    return pan_folders.is_held_by(files) or pan_pairs.is_held_by(files)


def located(files: Files) -> Files:
    """Goes down to the one folder that has the cases, and takes a truth file along."""
    if holds_cases(files) or _split_folders(files) or not (folders := _with_cases(files)):
        return files
    if len(folders) > 1:
        listed = ", ".join(folders[:_NAMES_LISTED]) + ", …" * (len(folders) > _NAMES_LISTED)
        raise InputError(
            f"{files.title}: has cases in {len(folders)} folders ({listed}). Give one of them, or "
            "call one train and one test."
        )
    brought = {path: _usual_name(path) for path in files.loose if _belongs_to_cases(path)}
    others = {path.parts[0] for path in files.paths if path not in brought} - set(folders)
    for name in sorted(others):
        files.warn(f"{files.label(PurePosixPath(name))} was not read, as it holds no cases.")
    return located(files.under(folders[0], brought))


def splits(files: Files) -> dict[str, Files]:
    """`train` and `test`, or neither."""
    folders, by_split = _split_folders(files), {}
    truths = [path for path in files.loose if _TRUTH.fullmatch(path.name)]
    for split, folder in folders.items():
        own = [path for path in truths if _names(split, path.name)]
        brought = {path: _usual_name(path) for path in own}
        by_split[split] = located(files.under(folder, brought))
    shared = [path for path in truths if not any(_names(split, path.name) for split in _SPLITS)]
    lacking = [s for s, one in by_split.items() if not any(_TRUTH.match(p.name) for p in one.loose)]
    if not (shared and lacking):
        return by_split
    train, test = ({name.casefold() for name in by_split[split].folders} for split in _SPLITS)
    if both := sorted(train & test):
        raise InputError(
            f"{files.label(shared[0])}: lies above both splits, and both have a case "
            f"{both[0].upper()}, so it is not plain which it answers. Put a truth file into each "
            "split's folder."
        )
    brought = {path: _usual_name(path) for path in shared}
    return by_split | {split: located(files.under(folders[split], brought)) for split in lacking}


def _names(split: str, name: str) -> bool:
    return bool(re.search(rf"(?i)(?<![a-z]){split}(ing)?(?![a-z])", name))


def _split_folders(files: Files) -> dict[str, str]:
    named = {split: [f for f in files.folders if _names(split, f)] for split in _SPLITS}
    if any(len(folders) != 1 for folders in named.values()) or named["train"] == named["test"]:
        return {}
    return {split: folders[0] for split, folders in named.items()}


def _with_cases(files: Files) -> list[str]:
    """The top folders that have cases at any depth."""
    questioned, known = (
        {path.parent for path in files.paths if pan_folders.has_role(path, role)}
        for role in ("unknown", "known")
    )
    places = questioned & known | {path.parent for path in pan_pairs.pair_files(files, files.paths)}
    return sorted({place.parts[0] for place in places if place.parts})


def _belongs_to_cases(path: PurePosixPath) -> bool:
    return bool(_TRUTH.fullmatch(path.name)) or path.name.lower() in _BESIDE_THE_CASES


def _usual_name(path: PurePosixPath) -> PurePosixPath:
    return path.with_stem("truth") if _TRUTH.fullmatch(path.name) else path
