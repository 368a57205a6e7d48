"""What a comparison shows, worked out from its held-out predictions and put into words."""

from collections import Counter

import numpy as np
import pandas as pd

from ..estimators.classifiers import LDA
from ..maths import Array
from ..maths.covariance import covariance_parameters
from ..maths.scores import ScoreTable
from ..text import counted, listed
from .comparison import BASELINE, Comparison

UNEQUAL = 4  # The error rate misleads when the largest class is this many times the smallest.
TIE = 2  # A gap of up to this many standard errors is a tie.


class Verdict:
    """Judges the models in a table from `compare`.

    measure   "error", or "balanced_error" where the classes are very unequal
    gaps      each model's `gap` behind the `best` by that measure, and the gap's `standard_error`
    tied      the models that are not clearly behind, simplest first. The baseline is among them if it ties.
    chosen    the simplest of those, other than the baseline
    """

    def __init__(self, table: Comparison) -> None:
        self.table, self.held = table, table.held_out
        y = self.held.y
        self.sizes = np.bincount(y)
        self.measure = "balanced_error" if self.sizes.max() >= UNEQUAL * self.sizes.min() else "error"
        weights = 1 / len(y) if self.measure == "error" else 1 / (len(self.sizes) * self.sizes[y])
        names = sorted(self.held.log_posteriors, key=self._freedom)
        # What each row, or each group of rows, adds to a model's measure.
        losses = {name: np.bincount(self.held.groups, weights * (self.predicted(name) != y)) for name in names}
        self.best = min(names[1:], key=lambda name: losses[name].sum().round(12))
        # Only the rows on which two models differ count. If neither is the better, each such row is a coin toss.
        differences = pd.DataFrame(losses).sub(losses[self.best], axis=0)
        gaps = pd.DataFrame({"gap": differences.sum(), "standard_error": np.sqrt((differences**2).sum())})
        self.gaps = gaps.assign(tie=gaps.gap <= TIE * gaps.standard_error + 1e-12)
        self.tied = self.gaps.index[self.gaps.tie].tolist()
        self.chosen = next(name for name in self.tied if name != BASELINE)

    def _freedom(self, name: str) -> tuple[int, bool]:
        """The covariance parameters. Logistic regression draws LDA's lines, and QDACV can be as free as QDA."""
        K, d = len(self.sizes), self.held.features
        each = d if name.startswith("diagonal") else covariance_parameters(d)
        # With one feature a diagonal model is the full one, and goes by the shorter name.
        return 0 if name == BASELINE else K * each if "QDA" in name else each, name.startswith("diagonal")

    def predicted(self, name: str) -> Array:
        return np.asarray(self.held.log_posteriors[name].argmax(axis=1))

    def on_balance(self) -> str:
        """Whether the error rate can be trusted to choose."""
        small, large = (f"{self.held.classes[k]} ({self.sizes[k]:,})" for k in self.sizes.argsort(stable=True)[[0, -1]])
        if self.measure == "error":
            sizes = "all one size" if np.ptp(self.sizes) == 0 else f"near enough in size, from {small} to {large}"
            return f"The classes are {sizes}, so the error is a fair measure."
        return (
            f"The classes are very unequal, from {small} to {large}, so the error misleads: missing all of the "
            f"smallest would cost only {self.sizes.min() / self.sizes.sum():.3f}. The balanced error decides instead."
        )

    def on_models(self) -> str:
        """Which models tie, and which to take."""
        measure, score = self.measure.replace("_", " "), self.table[self.measure]
        rivals = [name for name in self.tied if name not in (self.best, BASELINE)]
        behind = [name for name in self.gaps.index if name not in (*self.tied, BASELINE)]
        lines = [f"No model has a lower {measure} than {self.best}, at {score[self.best]:.3f}."]
        lines += [f"Tied with it: {listed(rivals)}."] if rivals else []
        lines += [f"Clearly behind it: {listed(behind)}."] if behind else []
        if unfitted := score.index[score.isna()].tolist():
            lines.append(f"Could not be fitted: {listed(unfitted)}.")
        if BASELINE in self.tied:
            lines.append(
                f"But guessing the majority class scores {score[BASELINE]:.3f}, and no model's predictions are clearly "
                f"better than that. If you must take one, the simplest that is not behind is {self.chosen}."
            )
        else:
            take = f"Take {self.chosen}, the simplest of those that tie." if rivals else f"Take {self.chosen}."
            lines.append(f"Guessing the majority class is clearly worse, at {score[BASELINE]:.3f}.\n{take}")
        if self.measure != "error" and "auc" in self.table:
            auc = self.table.auc.drop(BASELINE)
            lines.append(f"For ranking the rows, {auc.idxmax()} has the highest AUC: {auc.max():.3f}, to chance's 0.5.")
        return "\n".join(lines)

    def confusion(self) -> pd.DataFrame:
        """The chosen model's held-out predictions in the rows, the true classes in the columns, and their recalls."""
        K, names = len(self.sizes), list(map(str, self.held.classes))
        counts = np.bincount(K * self.predicted(self.chosen) + self.held.y, minlength=K * K).reshape(K, K)
        rows = [*counts.astype(str), [f"{recall:.3f}" for recall in counts.diagonal() / self.sizes]]
        return pd.DataFrame(rows, [*(f"says {name}" for name in names), "recall"], pd.Index(names, name="truth"))

    def on_tuning(self) -> str:
        """What QDACV chose."""
        lines = [
            f"λ = {pooling:g}, α = {shrinkage:g} in {counted(times, 'fold')}: {_in_words(pooling, shrinkage)}."
            for (pooling, shrinkage), times in Counter(self.held.choices).most_common()
        ]
        if not lines:
            return "QDACV had too little to choose on, so LDA stands in for it."
        return "\n".join(["QDACV chose", *lines])

    def hardest(self, X: pd.DataFrame) -> tuple[int, ScoreTable]:
        """The position and scores of the row about which QDACV is least sure, among one fold's held-out rows."""
        values = np.asarray(X, dtype=float)
        model, test = self.held.example or self._stand_in(values)
        rows = values[test]
        least = model.gaussians_.posterior(rows).max(axis=1).round(9).argmin()
        return int(test[least]), model.gaussians_.explain(rows[least])

    def _stand_in(self, X: Array) -> tuple[LDA, Array]:
        """LDA with a tiny ridge, for a table too small to tune on, and the rows that it never saw."""
        y = self.held.classes[self.held.y]
        train, test = max(self.held.folds, key=lambda fold: len(set(y[fold[0]])))
        return LDA(ridge=1e-6 * (X.var(axis=0).mean() or 1)).fit(X[train], y[train]), test


def _in_words(pooling: float, shrinkage: float) -> str:
    model = "QDA" if pooling == 0 else "LDA" if pooling == 1 else "between QDA and LDA"
    return model if shrinkage == 0 else f"{model}, {'fully' if shrinkage == 1 else 'partly'} shrunk"


def on_prediction(scores: ScoreTable, truth: object) -> str:
    """Whether a prediction is right, and which term of δ decided it."""
    first, second = np.argsort(-scores.delta, kind="stable")[:2]
    winner, rival = scores.names[first], scores.names[second]
    terms = {"determinant": scores.volume, "distance": scores.distance, "prior": scores.prior}
    leads = {term: round(values[first] - values[second], 3) for term, values in terms.items()}
    outcome = "rightly" if winner == str(truth) else f"wrongly, since the row is {truth}"
    lines = [f"{winner} wins over {rival} with a posterior of {scores.posterior[first]:.3f}, {outcome}."]
    for term, lead in leads.items():
        side = f"{winner if lead > 0 else rival} by {abs(lead):.3f}" if lead else "neither"
        lines.append(f"The {term} term favours {side}.")
    decider = max(leads, key=leads.__getitem__)
    lines.append(f"The {decider} did most to decide it." if leads[decider] > 0 else "It is a dead heat.")
    return "\n".join(lines)
