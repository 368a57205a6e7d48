"""QDA and LDA against scikit-learn, against mpmath, and on awkward data."""

import pickle

import mpmath
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.figure import Figure
from numpy.testing import assert_allclose
from sklearn.base import clone
from sklearn.datasets import load_breast_cancer, load_iris, load_wine
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from sklearn.inspection import DecisionBoundaryDisplay
from sklearn.naive_bayes import GaussianNB
from sklearn.utils.estimator_checks import check_estimator

from qda_lesson import LDA, QDA, QDACV
from qda_lesson.experiments.datasets import simulate

X, y = load_iris(return_X_y=True)
each_model = pytest.mark.parametrize("Model", [LDA, QDA, QDACV])


def posterior(model, X, y):
    return clone(model).fit(X, y).predict_proba(X)


@each_model
@pytest.mark.filterwarnings("ignore:Fitted without")  # One of the checks has redundant columns.
def test_check_estimator(Model):
    results = check_estimator(Model(), on_fail=None)
    assert len(results) >= 50
    assert [(r["check_name"], r["exception"]) for r in results if r["status"] != "passed"] == []


@each_model
def test_pickle_and_boundary_display(Model):
    model = Model().fit(X[:, :2], y)
    assert_allclose(
        pickle.loads(pickle.dumps(model)).predict_proba(X[:, :2]), model.predict_proba(X[:, :2]), atol=1e-14
    )
    display = DecisionBoundaryDisplay.from_estimator(model, X[:, :2], response_method="predict", ax=Figure().subplots())
    assert set(display.response.ravel()) == {0, 1, 2}


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        *((QDA(shrinkage=s), QuadraticDiscriminantAnalysis(solver="eigen", shrinkage=s)) for s in (0.0, 0.4, "auto")),
        *((LDA(shrinkage=s), LinearDiscriminantAnalysis(solver="lsqr", shrinkage=s)) for s in (0.0, 0.4, "auto")),
        (QDA(pooling=1), LinearDiscriminantAnalysis(solver="lsqr")),
        (QDA(diagonal=True), GaussianNB(var_smoothing=0)),
    ],
)
def test_agrees_with_scikit_learn(ours, theirs):
    assert_allclose(posterior(ours, X[20:], y[20:]), posterior(theirs, X[20:], y[20:]), atol=1e-11)


@pytest.mark.parametrize("ddof", [0, 1])
def test_the_steps_apply_in_order(ddof):
    rows, labels = X[30:], y[30:]
    own = [np.cov(rows[labels == k].T, ddof=ddof) for k in range(3)]
    pooled = np.average(own, axis=0, weights=np.bincount(labels) - ddof)
    blended = [0.8 * cov + 0.2 * pooled for cov in own]
    assert_allclose(QDA(pooling=0.2, ddof=ddof).fit(rows, labels).covariances_, blended)
    expected = [np.diag(0.7 * cov.diagonal() + 0.3 * cov.trace() / 4 + 0.05) for cov in blended]
    model = QDA(pooling=0.2, diagonal=True, shrinkage=0.3, ridge=0.05, ddof=ddof).fit(rows, labels)
    assert_allclose(model.covariances_, expected)


def exact_posterior(X, y, queries, pooled):
    with mpmath.workdps(50):
        groups = [mpmath.matrix(X[y == k].tolist()) for k in np.unique(y)]
        means = [mpmath.ones(1, g.rows) * g / g.rows for g in groups]
        deviations = [g - mpmath.ones(g.rows, 1) * m for g, m in zip(groups, means, strict=True)]
        covs = [D.T * D / D.rows for D in deviations]
        if pooled:
            covs = len(covs) * [sum((D.T * D for D in deviations), mpmath.zeros(X.shape[1])) / len(y)]
        bells = [(m, c**-1, g.rows / mpmath.sqrt(mpmath.det(c))) for m, c, g in zip(means, covs, groups, strict=True)]
        result = []
        for x in (mpmath.matrix([query.tolist()]) for query in queries):
            weights = [height * mpmath.exp(-((x - m) * P * (x - m).T)[0] / 2) for m, P, height in bells]
            result.append([float(weight / sum(weights)) for weight in weights])
        return result


@pytest.mark.parametrize("Model", [LDA, QDA])
@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(("origin", "far_class"), [(0, 0), (1e3, 0), (0, 1e7)])
def test_agrees_with_mpmath_when_ill_conditioned(Model, seed, origin, far_class):
    rng = np.random.default_rng(seed)
    rows, labels = simulate(rng.normal(size=(3, 4)) / 2, [np.eye(4), 2 * np.eye(4), np.eye(4)], 40, rng)
    rows = rows * np.geomspace(1, 7e-4, 4) @ np.linalg.qr(rng.normal(size=(4, 4)))[0] + origin
    rows[labels == 2] += far_class
    assert 1e5 < max(np.linalg.cond(np.corrcoef(rows[labels == k].T)) for k in range(3)) < 1e7
    expected = exact_posterior(rows, labels, rows[:25], pooled=Model is LDA)
    assert_allclose(Model().fit(rows, labels).predict_proba(rows[:25]), expected, atol=1e-8, rtol=0)


@pytest.mark.parametrize("model", [QDA(), LDA(), QDA(pooling=0.3, diagonal=True), QDA(shrinkage="auto"), QDACV()])
@given(powers=st.lists(st.floats(-8, 8), min_size=4, max_size=4), overall=st.sampled_from([-100, 0, 100]))
def test_units_do_not_matter(model, powers, overall):
    assert_allclose(posterior(model, X * 10 ** (np.array(powers) + overall), y), posterior(model, X, y), atol=1e-9)


@pytest.mark.parametrize("model", [QDA(), LDA()])
@given(origin=st.lists(st.integers(-2 * 10**9, 2 * 10**9), min_size=4, max_size=4), seed=st.integers(0, 99))
def test_origin_and_row_order_do_not_matter(model, origin, seed):
    whole, order = np.round(10 * X), np.random.default_rng(seed).permutation(150)
    # A mean near 1e9 is itself stored only to 1e-7, against spreads near 1.
    assert_allclose(posterior(model, (whole + origin)[order], y[order]), posterior(model, whole, y)[order], atol=1e-6)


def test_breast_cancer_fits_without_a_warning():
    rows, labels = load_breast_cancer(return_X_y=True)
    assert np.sum(QDA().fit(rows, labels).predict(rows) == labels) == 555


@each_model
@pytest.mark.parametrize(
    "convert",
    [
        np.float32,
        np.float16,
        np.uint8,
        np.int8,
        np.ndarray.tolist,
        pd.DataFrame,
        np.asfortranarray,
        lambda a: pd.DataFrame(a).astype({0: int, 1: "float32"}),
        lambda a: a.astype(object),
        lambda a: pd.DataFrame(a).convert_dtypes(),
    ],
)
def test_any_numeric_container_gives_the_float64_result(Model, convert):
    whole = np.round(10 * X)
    whole.flags.writeable = False
    assert_allclose(posterior(Model(), convert(whole), y), posterior(Model(), whole, y), atol=1e-12)


@each_model
def test_booleans_and_long_float32_columns(Model):
    rng = np.random.default_rng(0)
    labels = rng.integers(2, size=200_000)
    for rows in (
        rng.random((200_000, 2)) < 0.3 + 0.2 * labels[:, None],
        np.float32(rng.normal(1e3 + labels, size=(2, 200_000)).T),
    ):
        before = rows.copy()
        assert_allclose(posterior(Model(), rows, labels), posterior(Model(), rows.astype(float), labels), atol=1e-10)
        assert np.array_equal(rows, before)


@pytest.mark.parametrize(
    "names",
    [
        ["b", "c", "a"],
        [7, -3, 10**12],
        [9, 2, 400],
        [2.0, 0.0, 1.0],
        np.array(["2020", "2021", "2019"], "datetime64[Y]"),
    ],
)
@pytest.mark.parametrize("container", [np.asarray, list, pd.Series, pd.Categorical])
def test_labels_of_any_kind(names, container):
    labels = np.asarray(names)[y]
    model = QDA().fit(X, container(labels))
    assert np.array_equal(model.classes_, np.sort(names))
    assert np.sum(model.predict(X) == labels) == 147


def test_two_classes_give_one_decision_value():
    model = QDA().fit(X[50:], y[50:] == 2)
    assert model.classes_.tolist() == [False, True]
    assert_allclose(model.decision_function(X), np.diff(model.gaussians_.discriminants(X))[:, 0])
    model = LDA().fit(X, y)
    assert_allclose(model.decision_function(X), model.gaussians_.discriminants(X))


@pytest.mark.parametrize(
    ("model", "K", "d", "m"),
    [
        (QDA(), 2, 1, 50),
        (QDA(), 2, 500, 1500),
        (QDA(), 100, 8, 40),
        (QDA(shrinkage=0.5), 3, 200, 10),
        (LDA(shrinkage="auto"), 3, 200, 10),
        (QDACV(), 3, 100, 8),
    ],
)
def test_extreme_shapes(model, K, d, m):
    rng = np.random.default_rng(0)
    means = rng.normal(size=(K, d)) * (3 if d > 1 else 30)
    model.fit(*simulate(means, np.eye(d), m, rng))
    assert model.covariances_.shape == (K, d, d)
    assert model.score(*simulate(means, np.eye(d), 20, rng)) > 0.95


def test_lda_takes_a_class_of_one_row():
    assert LDA(ddof=1).fit(X[:101], y[:101]).predict(X[100:101]) == [2]


@pytest.mark.parametrize("Model", [LDA, QDA])
def test_priors_change_the_prior_term_alone(Model):
    plain, tilted = Model().fit(X, y), Model(priors=[2, 1, 5]).fit(X, y)
    assert_allclose(
        tilted.decision_function(X) - plain.decision_function(X), 150 * [np.log(3 * np.array([2, 1, 5]) / 8)]
    )
    never = Model(priors=[1, 0, 1]).fit(X, y)
    assert never.predict_proba(X)[:, 1].max() == 0
    assert set(never.predict(X)) == {0, 2}


def test_priors_keyed_by_class_follow_their_keys():
    labels = pd.Series(np.array(["a", "b", "c"])[y[30:120]])
    for priors in (labels.value_counts(), {"c": 2, "b": 5, "a": 2}):
        assert_allclose(QDA(priors=priors).fit(X[30:120], labels).priors_ * 9, [2, 5, 2])


@each_model
def test_a_far_query_has_probabilities_and_no_floor(Model):
    model, far = Model().fit(X, y), X[:5] + 1e6
    assert_allclose(model.predict_proba(far).sum(axis=1), 1)
    assert -np.inf < model.predict_log_proba(far).min() < -1e5


ONE_HOT = np.eye(3)[np.arange(150) % 3]
START = np.random.default_rng(0).normal(size=150) * 1e4
SHARES = X[:, :3] / X[:, :3].sum(axis=1, keepdims=True)


@pytest.mark.parametrize("Model", [LDA, QDA])
@pytest.mark.parametrize(
    ("rows", "ignored"),
    [
        (np.c_[np.full(150, 0.1), X], [0]),
        (np.c_[X, X.sum(axis=1), np.zeros(150)], [4, 5]),
        (np.c_[ONE_HOT, X], [2]),
        (np.c_[X[:, 1:], START, START + X[:, 0], X[:, 0]], [5]),  # start, end and duration
        (np.c_[X, SHARES.sum(axis=1)], [4]),  # constant but for its last digit
    ],
)
def test_redundant_columns_are_named_once_and_ignored(Model, rows, ignored):
    table = pd.DataFrame(rows).add_prefix("c")
    with pytest.warns(UserWarning, match=", ".join(f"'c{j}'" for j in ignored) + ":") as caught:
        model = Model().fit(table, y)
    assert len(caught) == 1
    assert model.covariances_.shape == (3, rows.shape[1], rows.shape[1])
    table.iloc[:, ignored] = 1e6
    assert_allclose(model.predict_proba(table), posterior(Model(), np.delete(rows, ignored, axis=1), y), atol=1e-6)
    table.iloc[7, ignored[0]] = np.nan
    with pytest.raises(ValueError, match="NaN at row 7"):
        model.predict(table)


@pytest.mark.parametrize("order", ["C", "F"])
def test_nan_is_found_where_two_class_lda_has_a_slope_of_zero(order):
    rows = np.array(np.c_[X[:100], np.ones(100)], order=order)
    with pytest.warns(UserWarning, match="column 4"):
        model = LDA().fit(rows, y[:100])
    rows[7, 4] = np.nan
    with pytest.raises(ValueError, match="NaN at row 7, column 4"):
        model.predict_proba(rows)


@pytest.mark.parametrize("model", [QDA(shrinkage=0.1), QDA(ridge=0.1), QDA(shrinkage="auto")])
def test_regularised_fits_drop_nothing(model):
    assert model.fit(np.c_[X, np.ones(150), X.sum(axis=1)], y).gaussians_.ignored == ()


@pytest.mark.parametrize("Model", [LDA, QDA])
def test_auto_ignores_the_unit_of_a_column_that_is_flat_in_one_class(Model):
    rows, labels = load_wine(return_X_y=True)
    rows[labels == 0, 3], rows[:, 5] = 17.1, 2.5
    units = np.where(np.isin(np.arange(13), [3, 5]), 1e5, 1)
    assert_allclose(
        posterior(Model(shrinkage="auto"), rows * units, labels),
        posterior(Model(shrinkage="auto"), rows, labels),
        atol=1e-10,
    )
