"""Made-up tables, as the files that a visitor would upload."""

import io

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv


def numbers(rows: int, features: int, seed: int = 0) -> pd.DataFrame:
    rng = np.random.default_rng(seed)
    Z = rng.normal(size=(rows, features)) + 0.5 * rng.normal(size=(rows, 1))
    X = (Z + rng.uniform(-2, 6, features)) * 10 ** rng.uniform(0, 1.5, features)
    frame = pd.DataFrame(X, columns=[f"x{j}" for j in range(features)])
    return frame.assign(y=Z @ rng.normal(size=features) + np.sin(Z[:, 0]) + rng.normal(size=rows)).round(3)


def messy(rows: int) -> pd.DataFrame:
    """With categories, gaps and nearly dependent columns."""
    rng, frame = np.random.default_rng(1), numbers(rows, 8, seed=1)
    frame["twin"] = frame["x1"] + rng.normal(0, 1e-3, rows).round(6)
    frame["town"] = rng.choice([f"town {k}" for k in range(12)], rows)
    frame["kind"] = rng.choice(["new", "used", None], rows, p=[0.5, 0.48, 0.02])
    frame.loc[rng.random(rows) < 0.03, "x2"] = np.nan
    return frame


def as_csv(frame: pd.DataFrame) -> bytes:
    out = io.BytesIO()
    pyarrow.csv.write_csv(pa.Table.from_pandas(frame, preserve_index=False), out)
    return out.getvalue()
