"""Extremely randomised trees (Geurts 2006), grown for many labellings of the same rows at once.

A permutation test needs thousands of forests, which takes a library minutes. Here a node is a set of rows held
as bits, so that trying a split is an AND and a count, for every tree and labelling in one array operation.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from reprodesk.engine.core.arrays import Flags, Floats, Ints
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.learners.trees import Trees

Bits = NDArray[np.uint64]
_TREES = 200
_DEEPEST = 4
_MOST_TRIES = 48
_CUTS_A_COLUMN = 6
_FEWEST_CUTS = 600  # with few columns, every tree would lean on the same few cuts, and their luck
_MOST_CUTS = 20_000
_TRIES_A_BATCH = 150_000  # fits the processor's cache


def _bits(flags: Flags) -> Bits:
    """Each row of flags as 64-bit words, with the word as the first axis."""
    packed = np.packbits(flags, axis=1)
    padded = np.zeros((len(packed), -(-packed.shape[1] // 8) * 8), np.uint8)
    padded[:, : packed.shape[1]] = packed
    return np.ascontiguousarray(padded.view(np.uint64).T)


def _count(sets: Bits) -> NDArray[np.float32]:
    return np.bitwise_count(sets).sum(axis=0, dtype=np.float32)


class BitForest:
    """A forest that is grown for many labellings of the same rows at once.

    The cuts that each node tries are drawn once, from the rows alone. The labels choose among them.
    """

    def __init__(self, design: Floats, seed: int, job: Job) -> None:
        rng = np.random.default_rng(seed)
        inputs = design.astype(np.float32)
        low = inputs.min(axis=0)
        high = inputs.max(axis=0)
        varied = np.flatnonzero(high > low) if (high > low).any() else np.zeros(1, np.intp)
        count = np.clip(_CUTS_A_COLUMN * len(varied), _FEWEST_CUTS, _MOST_CUTS)
        self._column = np.resize(rng.permutation(varied), count)
        self._cut = rng.uniform(low[self._column], high[self._column]).astype(np.float32)
        self._above = _bits(np.ascontiguousarray(inputs.T)[self._column] > self._cut[:, None])
        self._everyone = _bits(np.ones((1, len(design)), bool))
        self._job = job
        depth = int(np.clip(np.log2(len(design) / 4), 1, _DEEPEST))  # leaves of about four rows or more
        tries = min(_MOST_TRIES, int(np.ceil(np.sqrt(len(varied)))))
        self._tries = [rng.integers(len(self._cut), size=(tries, _TREES, 2**level)) for level in range(depth)]

    def _grow(self, labellings: Flags) -> tuple[list[Ints], Floats]:
        """The cut at each node, level by level, and each leaf's share of cases less that of all rows."""
        cases = _bits(labellings)[:, :, None, None]
        nodes = np.broadcast_to(self._everyone[:, :, None, None], (len(cases), len(labellings), _TREES, 1))
        size, hits = _count(nodes), _count(nodes & cases)
        overall = share = hits / size
        chosen = []
        tree = np.arange(_TREES)[:, None]
        for tries in self._tries:
            shape = (len(tries), *size.shape)
            above, hits_above = np.zeros(shape, np.int32), np.zeros(shape, np.int32)
            for rows, their_cases, cuts in zip(nodes, nodes & cases, self._above, strict=True):
                tried = cuts[tries][:, None]
                above += np.bitwise_count(rows & tried)
                hits_above += np.bitwise_count(their_cases & tried)
            sent = above.astype(np.float32)
            # The fall in Gini impurity, but for a factor that is the same for all of a node's cuts.
            gain = (hits_above.astype(np.float32) * size - hits * sent) ** 2 / np.maximum(sent * (size - sent), 1)
            best = tries[gain.argmax(axis=0), tree, np.arange(tries.shape[2])]
            chosen.append(best)
            right = nodes & self._above[:, best]
            nodes = np.stack([nodes ^ right, right], axis=-1).reshape(*nodes.shape[:3], -1)
            size, hits = _count(nodes), _count(nodes & cases)
            share = np.where(size > 0, hits / np.maximum(size, 1), share.repeat(2, axis=-1))
        return chosen, (share - overall).astype(float)

    def _batches(self, labellings: Flags) -> Iterator[Flags]:
        step = max(1, _TRIES_A_BATCH // self._tries[-1].size)
        for start in range(0, len(labellings), step):
            self._job.check()
            yield labellings[start : start + step]

    def scores(self, labellings: Flags, design: Floats) -> Floats:
        """A row a labelling, and a column a row of `design`."""
        goes_right = design.astype(np.float32)[:, self._column] > self._cut
        row = np.arange(len(design))
        found = []
        for batch in self._batches(labellings):
            chosen, leaves = self._grow(batch)
            node = np.arange(len(batch) * _TREES)[:, None]
            for cuts in chosen:
                node = 2 * node + goes_right[row, cuts.ravel()[node]]
            found.append(leaves.ravel()[node].reshape(len(batch), _TREES, -1).mean(axis=1))
        return np.vstack(found)

    def learner(self, labels: Flags) -> Trees:
        chosen, leaves = self._grow(labels[None, :])
        cuts = np.hstack([level[0] for level in chosen])
        inner = np.broadcast_to(np.arange(cuts.shape[1]), cuts.shape)
        room = ((0, 0), (0, leaves.shape[2]))
        left, right, feature = (
            np.pad(each, room, constant_values=-1).astype(np.int32)
            for each in (2 * inner + 1, 2 * inner + 2, self._column[cuts])
        )
        value = np.hstack([np.zeros(cuts.shape), leaves[0] / _TREES])
        return Trees(left, right, feature, np.pad(self._cut[cuts], room), value, log_odds=False)
