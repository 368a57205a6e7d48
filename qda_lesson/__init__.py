"""Quadratic discriminant analysis and shrinkage, written to be read. Start with `maths/gaussians.py`."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .experiments.comparison import compare as compare
    from .experiments.estimators import LDA as LDA
    from .experiments.estimators import QDA as QDA
    from .experiments.tables import read_table as read_table
    from .experiments.validation import QDACV as QDACV
    from .experiments.validation import shrinkage_curve as shrinkage_curve
    from .maths.conic import Conic as Conic
    from .maths.gaussians import GaussianClasses as GaussianClasses

# Names load on first use, because `maths` also runs in a browser, where scikit-learn is absent.
_HOMES = {
    "Conic": "maths.conic",
    "GaussianClasses": "maths.gaussians",
    "LDA": "experiments.estimators",
    "QDA": "experiments.estimators",
    "QDACV": "experiments.validation",
    "shrinkage_curve": "experiments.validation",
    "compare": "experiments.comparison",
    "read_table": "experiments.tables",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_HOMES[name]}", __name__), name)


def __dir__() -> list[str]:
    return __all__
