"""Ordinary least squares, with its analysis of variance."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from haggler.suppliers.ahp.matrices import Array


@dataclass(frozen=True)
class Term:
    name: str
    coefficient: float
    standard_error: float
    t: float
    p: float


@dataclass(frozen=True)
class Regression:
    terms: list[Term]
    """The intercept, and then each predictor."""
    ss_regression: float
    ss_residual: float
    ss_total: float
    df_regression: int
    df_residual: int
    r_squared: float
    f: float
    p: float
    fitted: Array = field(repr=False)
    residuals: Array = field(repr=False)

    @property
    def name(self) -> str:
        return self.terms[1].name if self.df_regression == 1 else "all factors"

    def as_dict(self) -> dict[str, Any]:
        figures = {key: value for key, value in vars(self).items() if np.isscalar(value)}
        return {"on": self.name, "terms": [vars(term) for term in self.terms], **figures}


def regress(response: Array, predictors: Mapping[str, Array]) -> Regression | None:
    """None if a predictor is constant or follows from the others, so that no one fit is best."""
    from scipy.special import fdtrc, stdtr

    design = np.column_stack([np.ones(len(response)), *predictors.values()])
    coefficients, _, rank, _ = np.linalg.lstsq(design, response, rcond=1e-8)
    spare = len(response) - int(rank)
    if rank < design.shape[1] or spare < 1:
        return None
    fitted = design @ coefficients
    total = ((response - response.mean()) ** 2).sum()
    unexplained = ((response - fitted) ** 2).sum()
    explained = ((fitted - response.mean()) ** 2).sum()
    errors = np.sqrt((np.linalg.pinv(design) ** 2).sum(axis=1) * unexplained / spare)
    with np.errstate(divide="ignore", invalid="ignore"):
        t = coefficients / errors
        f = explained / len(predictors) / (unexplained / spare)
    figures = np.column_stack([coefficients, errors, t, 2 * stdtr(spare, -np.abs(t))]).tolist()
    return Regression(
        terms=[
            Term(name, *row) for name, row in zip(["intercept", *predictors], figures, strict=True)
        ],
        ss_regression=float(explained),
        ss_residual=float(unexplained),
        ss_total=float(total),
        df_regression=len(predictors),
        df_residual=spare,
        r_squared=float(explained / total),
        f=float(f),
        p=float(fdtrc(len(predictors), spare, f)),
        fitted=fitted,
        residuals=response - fitted,
    )
