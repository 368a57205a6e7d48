"""read_table tells measurements from Ids, codes and summaries by their values, under names that it has never seen."""

import warnings

import numpy as np
import pandas as pd
import pytest
from sklearn import datasets

from qda_lesson import compare, read_table

SHAPES = [(2, 12), (3, 20), (5, 60)]  # classes, and rows in each


def made_up(K=2, size=12):
    rng, k = np.random.default_rng(K), np.repeat(np.arange(K), size)
    u, v = rng.normal(40 + 2 * k, 3).round(1), rng.normal(3700 + 200 * k, 300).round(-1)
    return pd.DataFrame({"kind": np.array(list("pqrst"))[k], "u": u, "v": v}), k, rng


@pytest.fixture
def read(tmp_path):
    def read(table, label="kind", **options):
        (tmp_path / "t.csv").write_text(table if isinstance(table, str) else table.to_csv(index=False))
        with warnings.catch_warnings(record=True, action="always") as caught:
            X, y = read_table(tmp_path / "t.csv", label, **options)
        return X, y, "".join(str(warning.message) for warning in caught)

    return read


def within(k):
    return pd.Series(k).groupby(k).cumcount().to_numpy()


NO_MEASUREMENT = {
    "an Id with gaps": lambda k, rng: rng.integers(1, 4, len(k)).cumsum(),
    "a sparse Id": lambda k, rng: np.sort(rng.choice(1000, len(k), replace=False)),
    "an Id in blocks": lambda k, rng: 1000 * k + 2 * within(k) + 1001,
    "an Id with two rows a person": lambda k, rng: np.arange(len(k)) // 2 + 301,
    "an Id in tens": lambda k, rng: 10 * np.arange(len(k)) + 10,
    "an Id in two waves": lambda k, rng: 2 * np.lexsort((k, within(k) >= np.sum(k == 0) / 2)).argsort() + 1,
    "the label as a number": lambda k, rng: 10 - 2 * k,
    "a flag for one class": lambda k, rng: 1.0 * (k == 1),
}
MEASUREMENT = {
    "a dose that rises in each class": lambda k, rng: within(k) + 1,
    "a year": lambda k, rng: rng.integers(2005, 2012, len(k)),
    "a count that parts the classes": lambda k, rng: rng.poisson(5 + 60 * k),
    "a count that only just parts them": lambda k, rng: rng.integers(0, 5, len(k)) + 5 * k,
    "years that part them": lambda k, rng: 2003 + 4 * k + rng.integers(0, 4, len(k)),
    "a price in round hundreds": lambda k, rng: 100 * np.sort(rng.choice(900, len(k), replace=False)) + 200_000,
    "a mass that parts them": lambda k, rng: rng.normal(3000 + 2000 * k, 200).round(),
    "an income that defines them": lambda k, rng: np.sort(rng.lognormal(10, 0.8, len(k)).round()),
    "values round 99": lambda k, rng: np.r_[rng.integers(60, 98, len(k) - 1), 99],
}


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("kind", NO_MEASUREMENT | MEASUREMENT)
def test_a_column_is_judged_by_its_values(read, kind, shape):
    table, k, rng = made_up(*shape)
    table["zork"] = (NO_MEASUREMENT | MEASUREMENT)[kind](k, rng)
    shuffled = table.sample(frac=1, random_state=0)
    for arranged in (table, shuffled, shuffled[["zork", "kind", "u", "v"]]):
        X, _, note = read(arranged)
        assert (len(X), "zork" in X, "keep=['zork']" in note) == (len(k), kind in MEASUREMENT, kind not in MEASUREMENT)
    assert read(table, keep=["zork"])[0].zork.tolist() == table.zork.tolist()


@pytest.mark.parametrize("shape", SHAPES)
def test_a_sorted_count_or_dose_whose_classes_abut_stays(read, shape):
    table, k, rng = made_up(*shape)
    assert "zork" in read(table.assign(zork=np.sort(rng.binomial(5, 0.5, len(k)) + 6 * k + 3)))[0]
    assert "zork" in read(made_up()[0].assign(zork=np.repeat(range(1, 7), 4)))[0]


@pytest.mark.parametrize(
    ("name", "kept"), [("week", True), ("Dose (mg)", True), ("zork_km", True), ("birdID", False), ("zork", False)]
)
def test_a_name_settles_what_the_values_cannot(read, name, kept):
    assert (name in read(made_up()[0].assign(**{name: range(1, 25)}))[0]) == kept


def test_a_long_first_number_with_no_header_is_an_id(read):
    table, _, rng = made_up()
    table.insert(0, "code", rng.integers(700_000, 999_999, 24))
    content = table.to_csv(index=False, header=False)
    assert list(read(content, 1)[0]) == ["column 2", "column 3"]
    assert list(read(content, 1, keep=["column 0"])[0]) == ["column 0", "column 2", "column 3"]


@pytest.mark.parametrize("spell", [int, "S{}".format])
def test_a_persons_rows_become_groups(read, spell):
    table = made_up(3, 20)[0].assign(zork=[spell(i // 2 + 1) for i in range(60)])
    table.loc[0, "u"] = np.nan
    X, _, note = read(table)
    assert list(X) == ["u", "v"]
    assert "groups='zork'" in note
    X, y, _ = read(table, groups="zork")
    assert X.index.tolist() == y.index.tolist() == table.zork.astype(str).tolist()[1:]
    folds = compare(X, y, groups=X.index).held_out.folds
    assert not any(set(X.index[train]) & set(X.index[test]) for train, test in folds)


def test_keep_turns_two_words_into_0_and_1(read):
    table = made_up()[0].assign(smoker=["Yes", "no", "YES ", "No", "", "No"] * 4)
    assert "keep=['smoker']" in read(table)[2]
    X, _, note = read(table, keep=["smoker"])
    assert X.smoker.tolist() == [1, 0, 1, 0, 0] * 4
    assert "'no' is 0 and 'yes' is 1" in note


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize(
    ("column", "code"), [("u", -99), ("u", -1), ("u", -77), ("u", 99.9), ("u", 999), ("v", -999), ("v", 99999)]
)
def test_a_far_code_is_missing(read, shape, column, code):
    table = made_up(*shape)[0]
    table.loc[[3, 15], column] = code
    X, _, note = read(table)
    assert X[column].tolist() == table[column].drop([3, 15]).tolist()
    assert "on lines 5, 17" in note


def test_a_small_negative_code_is_judged_by_its_column(read):
    table, _, rng = made_up(5, 60)
    assert len(read(table.assign(w=[-9, *rng.uniform(40, 110, 299).round(1)]))[0]) == 299
    assert len(read(table.assign(w=[-1, *rng.integers(0, 9, 299)]))[0]) == 300


def test_a_wide_table(read):
    table = pd.DataFrame(np.random.default_rng(0).normal(5, 2, (20, 500)).round(3)).add_prefix("x")
    X, _, note = read(pd.concat([table.iloc[:, :250], made_up(2, 10)[0].kind, table.iloc[:, 250:]], axis=1))
    pd.testing.assert_frame_equal(X, table)
    assert note == ""


@pytest.mark.parametrize("mark", [".", ".a", "#NULL!", "#N/A", "#VALUE!", "#DIV/0!", " ", "-99", "999"])
def test_a_missing_mark_is_no_class(read, mark):
    table, k, _ = made_up()
    y = read(table.assign(kind=[mark, *k[1:-1] + 1, mark]))[1]
    assert y.tolist() == (k[1:-1] + 1).tolist()


def test_a_code_with_rows_enough_is_a_class(read):
    table, k, _ = made_up(3, 20)
    assert read(table.assign(kind=np.array([1, 2, 99])[k]))[1].value_counts().to_dict() == {1: 20, 2: 20, 99: 20}


def lines(table):
    return table.round(2).to_csv(header=False)


SUMMARIES = {
    "a total": lambda t: lines(t[["u", "v"]].sum().to_frame("Gesamt").T),
    "a mean and a deviation": lambda t: lines(t[["u", "v"]].agg(["mean", "std"]).set_axis(["M", "S"])),
    "a total beside a mean": lambda t: f"Z,{t.u.sum():.1f},{t.v.mean():.1f}\n",
    "each class's means, straight below": lambda t: lines(t.groupby("kind").mean().round(1)),
    "a grand total under a class's label": lambda t: f"p,{t.u.sum():.1f},{t.v.sum()}\n",
    "a total, and one that counts it again": lambda t: "".join(
        f"Z,{m * t.u.sum():.1f},{m * t.v.sum()}\n" for m in (1, 2)
    ),
    "describe": lambda t: lines(t.describe()),
    "each class's deviations": lambda t: "\n\n" + lines(t.groupby("kind").std()),
    "each class's means and totals": lambda t: lines(t.groupby("kind").mean()) + lines(t.groupby("kind").sum()),
}


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("kind", SUMMARIES)
def test_a_row_that_sums_up_others_is_no_case(read, kind, shape):
    table = made_up(*shape)[0]
    X, y, note = read(table.to_csv(index=False) + SUMMARIES[kind](table))
    pd.testing.assert_frame_equal(X.assign(kind=y)[list(table)], table)
    assert "summed up others" in note


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("statistic", ["mean", "sum", "std"])
def test_summaries_above_the_cases(read, statistic, shape):
    table = made_up(*shape)[0]
    X, y, _ = read("kind,u,v\n" + lines(table.groupby("kind").agg(statistic)) + table.to_csv(index=False, header=False))
    pd.testing.assert_frame_equal(X.assign(kind=y)[list(table)], table)


def test_a_summary_beside_a_column_with_gaps(read):
    table = made_up(2, 5)[0]
    table.loc[3, "v"] = np.nan
    summary = f"Z,{table.u.sum():.1f},{table.v.sum()}\n"
    assert read(table.to_csv(index=False) + summary)[1].tolist() == table.kind.drop(3).tolist()


def test_ages_that_define_the_classes_stay_even_in_the_first_column(read):
    table = made_up(2, 8)[0]
    table.insert(0, "zork", [24, 25, 25, 28, 32, 33, 36, 39, 41, 41, 45, 46, 49, 53, 56, 58])
    assert "zork" in read(table)[0]


@pytest.mark.parametrize(
    ("values", "kept"),
    [
        ([1, 1, 2, 2, 2, 4, 5, 5, 7, 7, 8, 8], False),
        ([1, 1, 2, 2, 3, 4, 7, 7, 8, 9, 9, 10], True),  # The one wide step is between the classes.
        ([2, 1, 3, 2, 4, 4, 6, 5, 8, 7, 5, 6], True),  # No list of people is in this order.
    ],
)
def test_a_small_count_in_the_first_column(read, values, kept):
    table = made_up(2, 6)[0]
    table.insert(0, "zork", values)
    assert ("zork" in read(table)[0]) == kept


def test_classes_of_unequal_size_that_each_count_their_rows(read):
    table, k, _ = made_up(3, 20)
    assert "zork" not in read(table.assign(zork=within(k) + 1).drop(range(30, 40)))[0]


def test_a_class_of_one_row_at_an_extreme_makes_no_id(read):
    table = made_up(2, 10)[0][:11]
    assert "zork" in read(table.assign(zork=[10, 8, 13, 9, 11, 14, 6, 5, 12, 7, 4]))[0]


def test_subtotals_under_labels_of_their_own(read):
    table = made_up(5, 4)[0]
    sums = "".join(
        rows.to_csv(index=False, header=False) + f"{kind} Z,{rows.u.sum():.1f},{rows.v.sum()}\n"
        for kind, rows in table.groupby("kind")
    )
    assert read("kind,u,v\n" + sums)[1].tolist() == table.kind.tolist()


ORDINARY = {
    "skewed": lambda rng: rng.lognormal(8, 3, (120, 3)).round(),
    "flags": lambda rng: 1 * (rng.random((120, 3)) < 0.1),
    "sorted grades": lambda rng: np.sort(rng.integers(1, 4, (120, 3)), axis=0),
    "constant": lambda rng: np.full((120, 3), 1 / 3),
    "coarse": lambda rng: rng.normal(3, 0.15, (120, 3)).round(1),
}


@pytest.mark.parametrize("kind", ORDINARY)
def test_ordinary_rows_near_a_statistic_stay(read, kind):
    for seed in range(15):
        table = pd.DataFrame(ORDINARY[kind](np.random.default_rng(seed)), columns=["u", "v", "w"])
        assert len(read(table.assign(kind=["p", "q"] * 60))[0]) == 120


def test_a_flower_at_its_species_mean_stays_at_the_foot_of_its_class(read):
    table = datasets.load_iris(as_frame=True).frame
    assert len(read(table.loc[[*range(7), *range(8, 50), 7, *range(50, 150)]], "target")[0]) == 150


def test_subtotals_between_the_classes(read):
    table = made_up(3, 20)[0]
    parts = [
        rows.to_csv(index=False, header=False) + f"Z,{rows.u.sum():.1f},{rows.v.sum()}\n"
        for _, rows in table.groupby("kind")
    ]
    assert read("kind,u,v\n" + "".join(parts))[1].tolist() == table.kind.tolist()


def test_a_rounded_mean_is_known_by_its_name(read):
    assert set(read(made_up()[0][["kind", "u"]].to_csv(index=False) + "Mean,41\n")[1]) == {"p", "q"}


def test_a_rare_class_is_no_summary(read):
    assert read(made_up()[0].to_csv(index=False) + "r,41.3,3800\nr,60.2,9000\n")[1].tolist()[-2:] == ["r", "r"]


def test_no_class_vanishes_in_silence(read):
    table, k, rng = made_up(3, 20)
    table["w"] = np.where(k == 2, np.nan, rng.normal(size=60).round(2))
    with pytest.raises(ValueError, match=r"'w' leave class 'r' with no rows\. Give drop=\['w'\]"):
        read(table)
    assert len(read(table, drop=["w"])[0]) == 60
    _, y, note = read(table, keep=["w"])
    assert set(y) == {"p", "q"}
    assert "class 'r'" in note


@pytest.mark.parametrize("name", ["iris", "wine", "breast_cancer", "digits"])
def test_real_data_is_read_whole_and_without_a_word(read, name):
    table = getattr(datasets, f"load_{name}")(as_frame=True).frame
    for arranged in (table, table.sort_values("target"), table.sort_values(table.columns[3])):
        X, y, note = read(arranged, "target")
        np.testing.assert_allclose(X, arranged.drop(columns="target"), rtol=1e-15)
        assert (y.tolist(), note) == (arranged.target.tolist(), "")


def test_a_class_with_no_numbers_is_named(read):
    _, y, note = read(made_up()[0].to_csv(index=False) + "r,,\n" * 4)
    assert set(y) == {"p", "q"}
    assert "No row of class 'r'" in note


def test_a_count_below_two_words_does_not_stop_keep(read):
    table = made_up()[0].assign(smoker=["yes", "no"] * 12)
    total = f"Z,{table.u.sum():.1f},{table.v.sum()},12\n"
    assert read(table.to_csv(index=False) + total, keep="smoker")[0].smoker.tolist() == [1, 0] * 12


def test_vast_numbers_are_read_without_a_word(read):
    X, _, note = read(made_up()[0].assign(w=1e300 * (np.arange(24) % 7)))
    assert (X.w.max(), note) == (6e300, "")


def test_a_squared_time_stays(read):
    table = made_up(2, 36)[0]
    assert "zork" in read(table.assign(zork=np.arange(1, 73) ** 2))[0]


def test_a_skewed_count_that_parts_the_classes_stays(read):
    assert "zork" in read(made_up(2, 6)[0].assign(zork=[1, 13, 31, 5, 11, 48, 144, 93, 165, 175, 168, 462]))[0]


@pytest.mark.parametrize("rows", [[4], [1, 3, 2]], ids=["equal", "unequal"])
def test_shuffled_people_with_gaps_in_their_numbers(read, rows):
    table = made_up(3, 24)[0]
    person = np.repeat(range(72), np.resize(rows, 72))[:72]
    numbers = np.cumsum(np.resize([1, 1, 2, 1, 1, 2], 72) + np.isin(range(72), person[[24, 48]]) * 2)
    X, _, note = read(table.assign(zork=numbers[person]).sample(frac=1, random_state=0))
    assert list(X) == ["u", "v"]
    assert "groups='zork'" in note


def test_a_column_of_gaps_names_no_people(read):
    table = made_up(2, 12)[0]
    note = read(table.assign(w=np.where(np.arange(24) < 8, table.u, np.nan)))[2]
    assert "mostly empty column: 'w'" in note
    assert "groups=" not in note


def test_small_whole_numbers_are_no_rounded_deviations(read):
    nights = [[6, 6, 6]] * 3 + [[3, 3, 3]] * 2 + [[4, 3, 3], [3, 3, 3], [6, 6, 5], [5, 6, 5], [5, 5, 6], [2, 2, 2]]
    table = pd.DataFrame(nights, columns=["u", "v", "w"]).assign(kind=list("ppqppqqrqps"))
    assert len(read(table)[0]) == 11


@pytest.mark.parametrize("size", [4, 6, 10])
def test_a_mass_that_parts_a_few_rows_stays(read, size):
    table, k, rng = made_up(2, size)
    masses = rng.normal(600 + 120 * k, 30, (30, len(k))).round()
    assert read(table.join(pd.DataFrame(masses.T).add_prefix("zork")))[0].shape == (len(k), 32)


def test_a_falling_id_with_wide_gaps(read):
    table, k, rng = made_up(2, 11)
    assert "zork" not in read(table.assign(zork=500 - rng.integers(4, 40, len(k)).cumsum()))[0]


def test_shuffled_ids_of_four_digits(read):
    table, k, rng = made_up(3, 20)
    ids = np.sort(rng.choice(9999, len(k), replace=False))
    assert "zork" not in read(table.assign(zork=ids).sample(frac=1, random_state=0))[0]


def test_footnotes_do_not_hide_a_total(read):
    table = made_up()[0]
    foot = f"Z,{table.u.sum():.1f},{table.v.sum()}\n\nSource: a survey\nMeasured twice\n"
    assert read(table.to_csv(index=False) + foot)[1].tolist() == table.kind.tolist()
