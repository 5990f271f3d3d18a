"""Which columns carry information of their own. This belongs to the data, so no scaling enters here."""

import math
from dataclasses import dataclass

import numpy as np
import scipy.linalg
from scipy.linalg import lapack

from linreg._linalg.factor import Factor
from linreg.arrays import EPS, Floats, Indices


@dataclass(frozen=True, eq=False)
class Rank:
    """X[:, redundant] = X[:, independent] @ mixes + offsets. Constant columns are in neither set."""

    independent: Indices
    redundant: Indices
    mixes: Floats
    offsets: Floats

    @classmethod
    def full(cls, columns: Indices) -> "Rank":
        return cls(columns, np.empty(0, dtype=np.intp), np.empty((len(columns), 0)), np.empty(0))

    @property
    def columns(self) -> Indices:
        """Both sets together, in the table's order."""
        return np.array(sorted(self.independent.tolist() + self.redundant.tolist()), dtype=np.intp)

    def groups(self) -> list[list[int]]:
        """Sets of columns that are tied to one another."""
        groups: list[set[int]] = []
        for column, mix in zip(self.redundant.tolist(), self.mixes.T, strict=True):
            tied = {column, *self.independent[mix != 0].tolist()}
            touched = [group for group in groups if group & tied]
            groups = [group for group in groups if not group & tied] + [tied.union(*touched)]
        return sorted(sorted(group) for group in groups)


def find_rank(factor: Factor, mean: Floats, std: Floats) -> Rank:
    """Measures each column in units of its own rounding noise; what is left under 1 is not information."""
    # Storing a value rounds it in proportion to its size, and factorising in proportion to its column's spread.
    stored = 2 * EPS * abs(mean)
    noise = stored + 256 * EPS * std
    (varying,) = np.nonzero(std > 2 * stored)
    if not len(varying):
        return Rank.full(varying)
    noise_in_R = noise * math.sqrt(factor.m)
    columns = factor.R[1:, varying + 1] / noise_in_R[varying]
    R, order = scipy.linalg.qr(columns, mode="r", pivoting=True, check_finite=False)
    rank = min(int(np.count_nonzero(abs(R.diagonal()) > 1)), factor.m - 1)
    if rank == len(varying):
        return Rank.full(varying)
    independent, redundant = varying[order[:rank]], varying[order[rank:]]
    mixes = _sparse_mixes(R[:rank, :rank], R[:rank, rank:]) * noise[redundant] / noise[independent, None]
    offsets = mean[redundant] - mean[independent] @ mixes
    offsets[abs(offsets) <= 4 * (noise[redundant] + noise[independent] @ abs(mixes))] = 0.0
    return Rank(independent, redundant, mixes, offsets)


def _sparse_mixes(basis: Floats, others: Floats) -> Floats:
    """Each of `others` as a mix of `basis`, without the rounding noise that would tie it to every column."""
    inverse = lapack.dtrtri(basis)[0]
    mixes = scipy.linalg.solve_triangular(basis, others)
    significant = abs(mixes) > np.linalg.norm(inverse, axis=1)[:, None]
    for mix, used, column in zip(mixes.T, significant.T, others.T, strict=True):
        if used.any() and not used.all():
            norms = np.linalg.norm(basis[:, used], axis=0)
            fewer = scipy.linalg.lstsq(basis[:, used] / norms, column, lapack_driver="gelsy")[0] / norms
            if np.linalg.norm(basis[:, used] @ fewer - column) <= 1 + np.linalg.norm(fewer):
                mix[:] = 0.0
                mix[used] = fewer
    return mixes
