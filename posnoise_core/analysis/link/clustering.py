"""From the scores of all pairs to groups, by average linkage."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from posnoise_core.methods.learning import Floats, Positions


class Tree(NamedTuple):
    merges: Positions
    """Pairs of nodes. A text's node is its place, and each merge makes the next node."""
    scores: Floats
    """Of each merge: the mean over the pairs that it joins. They never rise."""

    @classmethod
    def of(cls, scores: Floats) -> "Tree":
        from scipy.cluster.hierarchy import linkage

        pairs = scores[np.triu_indices(len(scores), 1)]
        steps = linkage(pairs.max() - pairs, "average")
        return cls(steps[:, :2].astype(np.intp), pairs.max() - steps[:, 2])

    def members(self, merges: int) -> list[list[int]]:
        """Return the groups after so many merges, each in the order of a dendrogram's leaves."""
        groups = {at: [at] for at in range(len(self.merges) + 1)}
        for node, (left, right) in enumerate(self.merges[:merges].tolist(), start=len(groups)):
            groups[node] = groups.pop(left) + groups.pop(right)
        return list(groups.values())

    def labels(self, merges: int) -> Positions:
        labels = np.zeros(len(self.merges) + 1, np.intp)
        for label, group in enumerate(self.members(merges)):
            labels[group] = label
        return labels

    def joiners(self, merges: int) -> Iterator[tuple[list[int], float]]:
        """Yield each merge's score, with the texts of its smaller branch or of a first pair."""
        nodes = [[at] for at in range(len(self.merges) + 1)]
        for branches, score in zip(self.merges[:merges], self.scores.tolist(), strict=False):
            smaller, larger = sorted((nodes[at] for at in branches), key=len)
            nodes.append(smaller + larger)
            yield smaller if len(larger) > 1 else nodes[-1], score

    def drawn(self, order: Sequence[int]) -> list[tuple[float, float, float, float, float]]:
        """Return each merge's score, with the place and the score of each branch."""
        top = float(self.scores[0] + 0.1 * np.ptp(self.scores) + 0.1)
        nodes, links = [(float(place), top) for place in np.argsort(order)], []
        for (left, right), score in zip(self.merges.tolist(), self.scores.tolist(), strict=True):
            links.append((score, *nodes[left], *nodes[right]))
            nodes.append(((nodes[left][0] + nodes[right][0]) / 2, score))
        return links

    def branches(self) -> list[list[int]]:
        """Return the texts under each merge."""
        nodes = [[at] for at in range(len(self.merges) + 1)]
        for left, right in self.merges.tolist():
            nodes.append(nodes[left] + nodes[right])
        return nodes[len(self.merges) + 1 :]

    def merges_above(self, thresholds: Floats) -> int:
        """Return how many merges pass their thresholds before the first that fails."""
        return int(np.append(self.scores > thresholds, False).argmin())
