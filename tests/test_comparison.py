"""compare, and the pictures that go with it."""

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_wine
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import balanced_accuracy_score, log_loss, roc_auc_score
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from qda_lesson import LDA, QDA, QDACV, compare
from qda_lesson.drawing import own_data

X, y = load_wine(return_X_y=True, as_frame=True)
X = X.iloc[:, [0, 1, 2, 3, 4, 12]]  # Few enough that the models differ.
AWKWARD = ["<b>x</b>", r"$\oops$", "_hidden"]


@pytest.fixture(scope="module")
def table():
    return compare(X, y)


@pytest.mark.parametrize(
    ("name", "model"),
    [
        ("LDA", LinearDiscriminantAnalysis(solver="lsqr")),
        ("QDA", QDA()),
        ("diagonal LDA", LDA(diagonal=True)),
        ("diagonal QDA", GaussianNB(var_smoothing=0)),
        ("QDACV", QDACV(cv=StratifiedKFold(5, shuffle=True, random_state=0))),
        ("logistic regression", LogisticRegression(tol=1e-8, max_iter=1000)),
    ],
)
def test_each_row_is_plain_cross_validation(table, name, model):
    folds = StratifiedKFold(5, shuffle=True, random_state=0)
    posterior = cross_val_predict(make_pipeline(StandardScaler(), model), X, y, cv=folds, method="predict_proba")
    wrong = posterior.argmax(axis=1) != y.to_numpy()
    errors = [wrong[test].mean() for _, test in folds.split(X, y)]
    balanced = 1 - balanced_accuracy_score(y, posterior.argmax(axis=1))
    expected = [wrong.mean(), pd.Series(errors).sem(), balanced, log_loss(y, posterior)]
    assert table.loc[name].tolist() == [*(pytest.approx(value, rel=1e-4) for value in expected), ""]


def test_the_baseline_and_the_columns(table):
    assert isinstance(table, pd.DataFrame)
    assert list(table) == ["error", "standard_error", "balanced_error", "log_loss", "note"]
    assert table.error["majority class"] == pytest.approx(1 - 71 / 178)


def test_units_change_nothing_and_the_seed_does(table):
    pd.testing.assert_frame_equal(compare(X.to_numpy() * [1e-6, 1, 1, 1e6, 1, 1], y.tolist()), table, rtol=1e-4)
    assert not compare(X, y, seed=1).equals(table)


def test_nothing_is_learnt_from_held_out_rows(monkeypatch):
    sizes = []
    for model in (StandardScaler, QDACV):
        monkeypatch.setattr(model, "fit", lambda m, X, *a, fit=model.fit: sizes.append(len(X)) or fit(m, X, *a))
    compare(X[:100], y[:100], folds=4)
    assert sizes == [75] * 8


def test_a_model_that_cannot_be_fitted_gives_its_reason_as_text():
    name = r"<b>$\oops$</b>"
    table = compare(X[:63], np.where(y[:63] == 1, name, "other"))
    assert table.index[table.error.isna()].tolist() == ["QDA"]
    assert f"Class {name!r} has 4 rows for 6 features" in table.note["QDA"]
    assert table.note["QDA"] in repr(table)
    page = table._repr_html_()
    assert "&lt;b&gt;<span>$</span>" in page
    assert "<b>" not in page
    assert "singular" in page
    assert "not fitted" in [text.get_text() for text in own_data.errors(table).figure.axes[0].texts]


def test_an_ignored_column_is_a_note_and_not_a_warning(table):
    noted = compare(X.assign(flat=1.0), y)
    assert "without column 'flat'" in noted.note["LDA"]
    assert noted.error["LDA"] == table.error["LDA"]


def test_classes_smaller_than_the_number_of_folds():
    table = compare([[0.0], [0.1], [0.3], [5.0], [5.2], [5.3], [9.0]], list("aaabbbc"))
    assert table.error["LDA"] == pytest.approx(1 / 7)


def test_two_classes_get_an_auc():
    folds = StratifiedKFold(5, shuffle=True, random_state=0)
    odds = cross_val_predict(LinearDiscriminantAnalysis(solver="lsqr"), X, y == 1, cv=folds, method="decision_function")
    auc = compare(X, y == 1).auc
    assert (auc["LDA"], auc["majority class"]) == (pytest.approx(roc_auc_score(y == 1, odds)), 0.5)


def test_groups_stay_whole_in_the_outer_and_the_inner_folds(monkeypatch):
    rng, person = np.random.default_rng(0), np.repeat(np.arange(30), 4)
    rows, labels = rng.normal(size=(30, 8))[person] + rng.normal(0, 0.01, (120, 8)), person % 2
    assert compare(rows, labels).error["QDACV"] < 0.2  # It only recognises the people.

    def fit(model, X, y, fit=QDACV.fit):
        seen.extend(set(person[X.index[train]]) & set(person[X.index[test]]) for train, test in model.cv)
        return fit(model, X, y)

    seen = []
    monkeypatch.setattr(QDACV, "fit", fit)
    table = compare(rows, labels, groups=[f"p{i}" for i in person])
    assert table.error["QDACV"] > 0.35
    assert seen == [set()] * 25
    assert not any(set(person[train]) & set(person[test]) for train, test in table.held_out.folds)


def test_a_class_in_one_group_is_named():
    assert "One fold holds all of class 2" in compare(X, y, np.where(y == 2, -1, y.index // 5)).note["majority class"]


@pytest.mark.parametrize(("name", "flagged"), [("LDA", [177]), ("QDA", [0, 70, 177]), ("diagonal QDA", [0, 70, 177])])
def test_a_column_that_is_flat_in_one_fold_does_not_cost_the_number(name, flagged):
    rows = X.assign(flag=np.isin(y.index, flagged) + 2.0 * y)
    row = compare(rows, y).loc[name]
    assert row.error < 0.1
    assert row.note == "Fitted without 'flag' in a fold where it is flat."


def test_a_class_that_is_large_enough_only_when_whole_gets_a_number():
    row = compare(X[:66], y[:66]).loc["QDA"]
    assert row.error == pytest.approx(7 / 66, abs=0.02)
    assert "tiny ridge" in row.note


def test_far_more_features_than_rows():
    labels = np.arange(40) % 2
    table = compare(np.random.default_rng(0).normal(size=(40, 5000)) + 0.4 * labels[:, None], labels)
    assert table.index[table.error.isna()].tolist() == ["LDA", "QDA"]
    assert table.error["diagonal LDA"] == table.error["QDACV"] == 0


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"X": X.assign(gap=np.nan)}, "NaN at row 0, column 6"),
        ({"X": X.assign(town="Asti")}, "'town' of X is not numeric"),
        ({"y": y[:5]}, "178 rows but y has 5"),
        ({"y": 0 * y}, "only one class"),
        ({"y": y.index}, "Every class has one row"),
        ({"groups": [1, 2]}, "a group for each of the 178 rows"),
        ({"folds": 1}, "folds must be"),
    ],
)
def test_bad_input_is_refused(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        compare(**{"X": X, "y": y, **arguments})


def test_the_error_plot_shows_the_table(table):
    ax = own_data.errors(table).figure.axes[0]
    lines = {line.get_label(): line for line in ax.lines}
    for place, tick in enumerate(ax.get_yticklabels()):
        error, spread, *_ = table.loc[tick.get_text()]
        assert lines[tick.get_text()].get_xydata().tolist() == [[error, place]]
        assert list(lines[f"bar {tick.get_text()}"].get_xdata()) == [error - spread, error + spread]
    assert place == 5


def test_the_first_look_shows_the_telling_features_and_names_as_text():
    picture = own_data.first_look(X.rename(columns={"alcohol": AWKWARD[1]}), y.map(dict(enumerate(AWKWARD))))
    ax, legend = picture.figure.axes[1], picture.figure.legends[0]
    assert (ax.get_xlabel(), ax.get_ylabel()) == (AWKWARD[1], "proline")
    assert sorted(text.get_text() for text in legend.texts) == sorted(AWKWARD)
    for line, text in zip(ax.lines, legend.texts, strict=True):
        np.testing.assert_array_equal(line.get_xydata(), X[y == AWKWARD.index(text.get_text())].iloc[:, [0, 5]])
    assert picture.render(dpi=30).startswith(b"\x89PNG")  # As a formula, \oops would raise.


def test_the_first_look_has_fishers_coordinates_and_each_classs_distances():
    projection, _, *bells = own_data.first_look(X.to_numpy(), y.tolist()).figure.axes
    for k, bell in enumerate(bells):
        np.testing.assert_allclose(projection.lines[k].get_xydata(), LDA().fit_transform(X, y)[y == k], atol=1e-6)
        squared = QDA().fit(X, y).gaussians_.squared_distances(X[y == k])[:, k]
        np.testing.assert_allclose(bell.lines[1].get_ydata(), np.sort(squared))
    assert k == 2


def test_the_projection_does_not_part_noise():
    rng = np.random.default_rng(0)
    first, second = own_data.first_look(rng.normal(size=(60, 500)), np.arange(60) % 2).figure.axes[0].lines
    assert first.get_xdata().max() > np.median(second.get_xdata()) > first.get_xdata().min()


def test_whole_numbers_do_not_hide_each_other():
    counts = np.random.default_rng(0).integers(0, 3, (300, 2))
    ax = own_data.first_look(counts, np.arange(300) % 2).figure.axes[1]
    assert len(np.unique(ax.lines[0].get_xydata(), axis=0)) == 150
    np.testing.assert_array_equal(ax.lines[0].get_xydata().round(), counts[::2])
    assert "jittered" in ax.get_xlabel()


def test_names_that_the_font_cannot_draw_are_numbered():
    picture = own_data.first_look(X.rename(columns={"proline": "脯氨酸"}), y.map({0: "é", 1: "Я", 2: "酒"}))
    assert "feature 5 against alcohol" in picture.alt
    assert [text.get_text() for text in picture.figure.legends[0].texts] == ["é", "Я", "class 2"]
    picture.render(dpi=30)  # A missing glyph would warn, which fails the test.


def test_the_first_look_copes_with_one_feature_and_many_rows_and_classes():
    many = pd.Series(np.arange(8000) % 20)
    figure = own_data.first_look(pd.DataFrame({"x": many * 1.5}), many).figure
    drawn = sum(len(line.get_xdata()) for line in figure.axes[1].lines)
    assert figure.get_suptitle() == f"4,800 rows in the 12 largest classes, {drawn:,} drawn"


def test_the_first_look_says_where_a_gap_is():
    with pytest.raises(ValueError, match="NaN at row 0, column 1"):
        own_data.first_look(np.array([[1, np.nan], [2, 3]]), [0, 1])
