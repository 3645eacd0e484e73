"""A tagger model's word vectors, read row by row: a text needs few of their 400 MB."""

import hashlib
import io
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from posnoise_core.errors import InputError
from posnoise_core.outputs import write_files
from posnoise_core.paths import cache_folder


def vectors_on_disk(folder: Path) -> Any:
    from spacy.vectors import BaseVectors

    # Only the map's header is used. Reading through it would pull most of the file into memory.
    table = np.load(path := folder / "vectors", mmap_mode="r")
    sorted_keys, rows = _index((folder / "key2row").read_bytes())

    class OnDisk(BaseVectors):  # type: ignore[misc]
        def get_batch(self, keys: NDArray[np.uint64]) -> NDArray[np.float32]:
            at = np.minimum(np.searchsorted(sorted_keys, keys), len(rows) - 1)
            batch = np.zeros((len(keys), table.shape[1]), table.dtype)
            (known,) = (sorted_keys[at] == keys).nonzero()
            with path.open("rb", buffering=0) as file:
                for place, row in zip(known.tolist(), rows[at[known]].tolist(), strict=True):
                    file.seek(table.offset + row * table.strides[0])
                    file.readinto(batch[place])
            return batch

    return OnDisk()


def _index(packed: bytes) -> NDArray[np.uint64]:
    """Return the words' keys in order and their rows, cached since unpacking is slow."""
    import srsly

    path = cache_folder() / f"vector-index-{hashlib.sha256(packed).hexdigest()[:16]}.npy"
    with suppress(OSError, ValueError, EOFError):
        return np.asarray(np.load(path))
    row_of = srsly.msgpack_loads(packed)
    pairs = np.array([list(row_of), list(row_of.values())], np.uint64)
    index = np.ascontiguousarray(pairs[:, np.argsort(pairs[0])])
    np.save(file := io.BytesIO(), index)
    with suppress(OSError, InputError):  # without a cache, each start is a little slower
        write_files({path: file.getvalue()})
    return index
