"""The two large explorers, whose state Python can read and assign as traits."""

from collections.abc import Sequence
from types import ModuleType
from typing import TYPE_CHECKING, Any, NoReturn

import numpy as np
import traitlets

from ..maths import Array
from ..maths.gaussians import GaussianClasses
from .scenes import ellipse_state, ellipses, playground, playground_state
from .scenes.parts import State
from .widget import Explorer

if TYPE_CHECKING:
    from ..drawing.picture import Picture


class Fixed(tuple[Any, ...]):
    """A list from the state. Changed in place it would leave the picture behind, so it cannot be."""

    def __setitem__(self, *_: object) -> NoReturn:
        raise TypeError("This cannot be changed in place. Assign all of it, as in explorer.means = [[3, 3], [0, 0]].")


def _fixed(value: Any) -> Any:
    if not isinstance(value, list):
        return value
    return Fixed(map(Fixed, value) if value and isinstance(value[0], list) else value)


def _read_only(array: Array) -> Array:
    array.flags.writeable = False
    return array


class Setting(traitlets.TraitType[Any, Any]):
    """A trait that keeps no value of its own: it is the state's entry of the same name."""

    def get(self, obj: Any, cls: Any = None) -> Any:
        return _fixed(obj._session.state[self.name])

    def set(self, obj: Any, value: Any) -> None:
        try:
            obj.set(**{str(self.name): value})
        except ValueError as error:
            error.add_note("Nothing was changed. To change several traits together, pass them all to .set().")
            raise


class WithSettings(Explorer):
    _rules: ModuleType  # Its `checked` tidies a state, or refuses it.

    def set(self, **changes: Any) -> None:
        """Change several traits at once, as when the number of classes or points changes."""
        self._show(self._changed(self._session.state, changes))

    def _settings(self) -> list[str]:
        return [name for name, trait in self.class_traits().items() if isinstance(trait, Setting)]

    def _changed(self, state: State, changes: State) -> State:
        if unknown := changes.keys() - self._settings():
            known = ", ".join(self._settings())
            raise TypeError(f"{type(self).__name__} has no trait {min(unknown)!r}. It has {known}.")
        return dict(self._rules.checked({**state, **changes}))

    def _announce(self, before: State) -> None:
        """Tell whoever observes a setting that has changed."""
        now = self._session.state
        for name in self._settings():
            observed = name in self._trait_notifiers or traitlets.All in self._trait_notifiers
            if observed and before[name] != now[name]:  # Copying thousands of points for nobody would slow a drag.
                old, new = _fixed(before[name]), _fixed(now[name])
                self.notify_change(traitlets.Bunch(type="change", owner=self, name=name, old=old, new=new))


class EllipseExplorer(WithSettings):
    """Drag two or three Gaussian classes, and watch the boundary.

    `controls` names those to show. Other keywords set the traits below.
    """

    _rules = ellipse_state

    means = Setting(help="[x₁, x₂] for each class")
    shapes = Setting(help="[length, width, angle] for each class: two standard deviations, and a tilt in degrees")
    priors = Setting(help="π for each class; they are rescaled to sum to 1")
    shared = Setting(help="Whether the classes share one covariance, as in LDA")
    fitted = Setting(help="Whether the model is fitted to the points, or built from the true ellipses")
    fisher = Setting(help="Whether Fisher's direction and the histograms along it are drawn")
    seed = Setting(help="The seed from which the points are drawn")
    selected = Setting(help="The class that the handles and sliders change")

    def __init__(self, preset: str = "Opening", *, controls: Sequence[str] | None = None, **traits: Any) -> None:
        state = self._changed(ellipse_state.preset(preset), traits)
        super().__init__(ellipses, {**state, "at_start": state, "controls": controls})

    @property
    def gaussians(self) -> GaussianClasses:
        """The classes whose boundary is drawn. Assigning sets the true ellipses and the priors."""
        return ellipse_state.models(self._session.state)["LDA" if self.shared else "QDA"]

    @gaussians.setter
    def gaussians(self, classes: GaussianClasses) -> None:
        self.set(**ellipse_state.described(classes))

    @property
    def accuracy(self) -> dict[str, float]:
        """QDA's and LDA's, on fresh points."""
        X, y = ellipse_state.sample(self._session.state, fresh=True)
        return {name: ellipse_state.accuracy(g, X, y) for name, g in ellipse_state.models(self._session.state).items()}

    @property
    def X(self) -> Array:
        """The points, (n, 2)."""
        return _read_only(ellipse_state.sample(self._session.state)[0])

    @property
    def y(self) -> Array:
        """Each point's class."""
        return _read_only(ellipse_state.sample(self._session.state)[1])

    def still(self) -> "Picture":
        from .stills import explorer_opening

        return explorer_opening() if ellipse_state.preset().items() <= self._session.state.items() else super().still()

    def __repr__(self) -> str:
        return f"EllipseExplorer({len(self.means)} classes)"


class Playground(WithSettings):
    """Draw points, and watch QDA fit them. It opens on `start`, or on two columns X with labels y.

    `controls` names those to show. Other keywords set the traits below.
    """

    _rules = playground_state

    points = Setting(help="[x₁, x₂] for each point")
    labels = Setting(help="Each point's class number: 0, 1 or 2")
    ridge = Setting(help="ε")
    shrinkage = Setting(help="α")
    pooling = Setting(help="λ")
    show_gaussians = Setting(help="Whether each class's ellipses are drawn")
    tool = Setting(help='What a press does: "Read", "Add", "Move" or "Erase"')
    pen = Setting(help="The number of the class that Add adds to")

    def __init__(
        self,
        X: Any = None,
        y: Any = None,
        *,
        start: str = "circles",
        controls: Sequence[str] | None = None,
        **traits: Any,
    ) -> None:
        state = playground_state.preset(start, None if X is None and y is None else _drawing(X, y))
        super().__init__(playground, {**self._changed(state, traits), "controls": controls})

    @property
    def accuracy(self) -> dict[str, float]:
        """QDA's and LDA's, on the points themselves. NaN for a model that cannot be fitted."""
        fit = playground.Fit(self._session.state)
        return dict.fromkeys(fit.models, np.nan) | {name: count / len(fit.X) for name, count in fit.right().items()}

    @property
    def X(self) -> Array:
        """The points as they now stand, (n, 2)."""
        return _read_only(playground_state.arrays(self._session.state)[0])

    @property
    def y(self) -> Array:
        """Each point's label: one of those that were passed in, or else 0, 1 or 2."""
        labels = [self._session.state["classes"][k] for k in self.labels]
        return _read_only(np.array(labels, dtype=None if labels else int))

    def __repr__(self) -> str:
        return f"Playground({len(self.points)} points)"


def _drawing(X: Any, y: Any) -> State:
    """A student's data, checked as the estimators check it."""
    from ..estimators.inputs import as_finite_features, as_labels  # Only now is scikit-learn worth waiting for.

    if X is None or y is None or isinstance(X, str):
        raise ValueError('Pass both X and y, or name a start, as in Playground(start="spiral").')
    rows = as_finite_features(X)
    classes, codes = as_labels(y, len(rows))
    labels = [label if isinstance(label, int | float) else str(label) for label in classes.tolist()]
    return playground_state.drawing(rows, codes, labels, [str(name) for name in getattr(X, "columns", ("x₁", "x₂"))])
