# %% [markdown]
# # 05 · LDA or QDA?
#
# > **QDA fits its training rows better. Will it do better on new ones?**
#
# The iris petals were easy. The *sepals* are harder, because two of the species overlap. We train on half of the flowers
# and keep the other half for testing.
#
# <details><summary>The settings, which let you check the result in R</summary>
#
# The training half is the one that R's `set.seed(1); sample(1:150, 75)` picks. `ddof=1` divides by $n_k - 1$, as R does. The
# priors are equal: they are given as weights, and rescaled to sum to 1.
#
# </details>

# %%
import numpy as np

from qda_lesson import LDA, QDA, GaussianClasses
from qda_lesson.drawing import evidence, plots
from qda_lesson.experiments.datasets import R_TRAINING_ROWS, iris_sepals, simulate
from qda_lesson.experiments.progress import progress

X, y = iris_sepals()
train = np.array(R_TRAINING_ROWS)
test = np.setdiff1d(np.arange(len(y)), train)

# %%
lda = LDA(ddof=1, priors=[1, 1, 1]).fit(X[train], y[train])
qda = QDA(ddof=1, priors=[1, 1, 1]).fit(X[train], y[train])
plots.models(X[train], y[train], {"LDA": lda, "QDA": qda}, axes=("sepal length (cm)", "sepal width (cm)"))

# %% [markdown]
# Circles are setosa, squares versicolor and triangles virginica. On these training flowers QDA is ahead by one.
#
# > **Predict.** Which model makes fewer mistakes on the other half?

# %%
def mistakes(model, X, y):
    return int((model.predict(X) != y).sum())


one_split = np.array([[mistakes(model, X[rows], y[rows]) for rows in (train, test)] for model in (lda, qda)])
for name, (seen, new) in zip(["LDA", "QDA"], one_split, strict=True):
    print(f"{name}: training {seen} ({seen / len(train):.2f}), test {new} ({new / len(test):.2f})")

# %% [markdown]
# QDA makes 13 mistakes to LDA's 14 on the rows that it has seen, and 24 to LDA's 19 on new ones. Better on the training rows
# and worse on the test rows: that is **overfitting**.
# <!-- = one_split[::-1].T -->
#
# ## One split misleads
#
# That is a tidy story, but it rests on one shuffle of the flowers. Repeat it with a thousand others, this time letting each
# model estimate its priors. If you enlarge a loop in this notebook, `progress` shows a bar once it has run for a few seconds.

# %%
def both_halves(seed):
    """Mistakes of LDA and QDA (rows) on the training and the test half (columns)."""
    halves = np.split(np.random.default_rng(seed).permutation(len(y)), 2)
    fitted = [Model(ddof=1).fit(X[halves[0]], y[halves[0]]) for Model in (LDA, QDA)]
    return [[mistakes(model, X[rows], y[rows]) for rows in halves] for model in fitted]


splits = np.array([both_halves(seed) for seed in progress(range(1000), "splits")])
mean_error = splits.mean(axis=0) / len(test)
print("LDA: training {:.3f}, test {:.3f}\nQDA: training {:.3f}, test {:.3f}".format(*mean_error.ravel()))

# %%
margins = splits[:, 1, 1] - splits[:, 0, 1]
evidence.duel(margins, "splits")

# %% [markdown]
# On average LDA is indeed the better model here, with a test error of 0.211 against 0.234. But its lead is 1.7 flowers, not
# the 5 that our first split showed, and in 165 of the splits QDA wins.
# <!-- = mean_error[:, 1], margins.mean(), one_split[1, 1] - one_split[0, 1], (margins < 0).sum() -->
#
# There is a surprise in the training errors: QDA's 0.194 is *higher* than LDA's 0.190. How can the freer model fit worse?
# <!-- = mean_error[::-1, 0] -->
# Because what it fits is **likelihood**, not accuracy. It finds the bells that describe each class best, and never looks at
# the boundary that they make. Five points on a line are enough to show the difference.

# %%
line, side = np.array([[0], [2], [1], [1], [5]]), np.array([0, 0, 1, 1, 1])
on_line = [mistakes(Model().fit(line, side), line, side) for Model in (LDA, QDA)]
print("Training mistakes: LDA {}, QDA {}".format(*on_line))

# %% [markdown]
# The class $\{0, 2\}$ is tight, and its bell peaks at 1, exactly where two points of the class $\{1, 1, 5\}$ lie. QDA describes
# both classes faithfully, and makes 3 mistakes to LDA's 1.
# <!-- = on_line[::-1] -->
#
# ## When we know the truth
#
# With real data we never know whether the classes share a shape. In a simulation we decide. Each trial below draws $m$ rows
# from each of three Gaussian classes, trains on two thirds of them and tests on the rest. (QDA gets a tiny ridge, as a guard
# against a flat class.)

# %%
def trial(covariances, m, seed):
    """Test mistakes of LDA and of QDA, on m test rows."""
    points, labels = simulate([(2, 0), (-2, 0), (0, 2)], covariances, m, np.random.default_rng(seed))
    fitted = [model.fit(points[: 2 * m], labels[: 2 * m]) for model in (LDA(ddof=1), QDA(ddof=1, ridge=1e-4))]
    return [mistakes(model, points[2 * m :], labels[2 * m :]) for model in fitted]

# %% [markdown]
# First, QDA's home ground: three unlike shapes and plenty of rows.
#
# > **Predict.** QDA is the true model here. In what share of trials will it beat LDA?

# %%
unlike = [np.diag([1, 0.5]), np.diag([0.5, 1]), [[1, 0.7], [0.7, 1]]]
unlike_trials = np.array([trial(unlike, 200, seed) for seed in progress(range(1000), "trials")])
print("Accuracy in one trial: LDA {:.3f}, QDA {:.3f}".format(*1 - unlike_trials[0] / 200))
evidence.duel(unlike_trials[:, 1] - unlike_trials[:, 0], "trials")

# %% [markdown]
# One trial, which is all that you get with real data, gives LDA 0.935 and QDA 0.945. Over all the trials QDA wins 747, ties 102 and loses 151. The true model loses
# about one contest in seven.
# <!-- = 1 - unlike_trials[0] / 200, np.bincount(np.sign(np.diff(unlike_trials).ravel()) + 1) -->
#
# Now LDA's home ground: one shared shape, and few rows.

# %%
shared = [[1, 0.6], [0.6, 1]]
shared_trials = np.array([trial(shared, 40, seed) for seed in progress(range(1000), "trials")])
print("Accuracy in one trial: LDA {:.3f}, QDA {:.3f}".format(*1 - shared_trials[1] / 40))
evidence.duel(shared_trials[:, 1] - shared_trials[:, 0], "trials")

# %% [markdown]
# The single trial is a tie at 0.950, which is the commonest result. Over all trials LDA wins 264, ties 542 and loses 194. With only two features, QDA's needless
# parameters cost it little. Each model *tends* to win at home, and neither is guaranteed to.
# <!-- = 1 - shared_trials[1, 0] / 40, np.bincount(np.sign(np.diff(shared_trials).ravel()) + 1)[::-1], shared_trials[1, 0] == shared_trials[1, 1] -->
#
# ## See the bias and the variance
#
# Take two classes whose true boundary is curved. Draw many training samples, and lay the fitted boundaries over each other.

# %%
curved = GaussianClasses([(-1, 0), (1, 0)], [[[0.5, 0], [0, 0.6]], [[1.2, 0], [0, 2.2]]])


def refits(Model, m):
    samples = (simulate(curved.means, curved.covariances, m, np.random.default_rng(seed)) for seed in range(25))
    return [Model().fit(*sample).gaussians_ for sample in samples]


fits = {f"{Model.__name__}, {m} rows a class": refits(Model, m) for m in (10, 200) for Model in (LDA, QDA)}
evidence.boundaries(fits, curved, view=(-4, 4, -4, 4))

# %% [markdown]
# In the top row, with few points, LDA's lines swing about and QDA's curves fly everywhere. That is variance, and QDA has much
# more of it. In the bottom row more points have largely cured it. QDA closes in on the truth, while LDA's lines agree with each
# other and all miss the curve in the same way. That is bias, and no number of points will cure it.
#
# ## The learning curve
#
# So the answer to "LDA or QDA?" depends on the number of rows. To watch the lead change hands, we need more features, where
# QDA's extra parameters really cost something. Here are two classes in 10 dimensions. One is round; the other is wider along
# some axes and narrower along others.
# <!-- = d -->
#
# Because we know the true bells, we can classify with them directly. No method can beat that on average, and its error is
# called the **Bayes error**.

# %%
d = 10
truth = GaussianClasses([np.zeros(d), np.full(d, 0.6)], [np.eye(d), np.diag(np.geomspace(0.4, 2.5, d))])
X_new, y_new = simulate(truth.means, truth.covariances, 5000, np.random.default_rng(0))
bayes_error = np.mean(truth.predict(X_new) != y_new)
print(f"Bayes error, estimated on {len(y_new):,} new rows: {bayes_error:.3f}")

# %% [markdown]
# > **Predict.** QDA can be fitted from 11 rows a class. How many will it need before it beats LDA?
#
# <!-- = d + 1 -->

# %%
def error_from_sample(Model, m, seed):
    sample = simulate(truth.means, truth.covariances, m, np.random.default_rng([m, seed]))
    return np.mean(Model().fit(*sample).predict(X_new) != y_new)


sizes, repeats = [12, 16, 24, 40, 70, 120, 250, 500], 40
learning = {
    Model.__name__: np.array([[error_from_sample(Model, m, seed) for seed in range(repeats)]
                              for m in progress(sizes, "sizes")])
    for Model in (LDA, QDA)
}
evidence.learning_curves(sizes, learning, bayes_error)

# %% [markdown]
# With 12 rows a class, LDA's error is 0.24 and QDA's is 0.39, *although LDA's assumption is false*. The first size at which
# QDA leads is 70 rows. From there LDA levels off, held up by its bias, while QDA goes on towards the Bayes error.
# <!-- = sizes[0], learning["LDA"][0].mean(), learning["QDA"][0].mean(), sizes[np.argmax(learning["QDA"].mean(axis=1) < learning["LDA"].mean(axis=1))] -->
#
# ## The rest of the family
#
# Sharing the covariance is one way to save parameters. Another is to keep only its diagonal, which says that the features are
# uncorrelated within a class and lines the ellipses up with the axes. The two choices make four models:
#
# | | Full covariance | Diagonal |
# |---|---|---|
# | **One for each class** | QDA: $K d(d+1)/2$ parameters | Gaussian naive Bayes: $Kd$ |
# | **Shared** | LDA: $d(d+1)/2$ | diagonal LDA: $d$ |
#
# **Logistic regression** is a relative from outside. Like LDA it draws a line, but it fits $P(k \mid x)$ directly, with no
# model of the classes. By default scikit-learn *penalises* it, pulling its coefficients towards zero. That is a kind of
# shrinkage, so for a fair comparison we switch it off.
#
# We try all five on a diagnosis: is a breast tumour malignant, given the mean radius and the mean concavity of its cell nuclei?

# %%
from sklearn.datasets import load_breast_cancer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split

cancer = load_breast_cancer(as_frame=True)
nuclei, malignant = cancer.data[["mean radius", "mean concavity"]].to_numpy(), cancer.target.to_numpy() == 0
X_train, X_test, y_train, y_test = train_test_split(
    nuclei, malignant, train_size=0.5, random_state=0, stratify=malignant
)

# %%
def logistic():
    # The penalty's strength is `alpha` from scikit-learn 1.10. Before that it is 1 / C.
    no_penalty = {"alpha": 0} if "alpha" in LogisticRegression().get_params() else {"C": 1e12}
    return LogisticRegression(solver="newton-cholesky", tol=1e-8, **no_penalty)

# %%
family = {"QDA": QDA(), "naive Bayes": QDA(diagonal=True), "logistic": logistic(),
          "LDA": LDA(), "diagonal LDA": LDA(diagonal=True)}
for model in family.values():
    model.fit(X_train, y_train)
plots.models(X_train, y_train, family, axes=("radius", "concavity"))

# %% [markdown]
# The squares are malignant, and so is the tinted side. The counts are on the training
# rows, and in any case one count is too coarse for a diagnosis, where the two kinds of mistake have very different costs. A
# **confusion matrix** keeps them apart. Here its rows are the truth and its columns the prediction, benign first.
#
# - **Sensitivity** is the share of malignant tumours that the model catches.
# - **Specificity** is the share of benign tumours that it clears.

# %%
from sklearn.metrics import confusion_matrix

confusion = {name: confusion_matrix(y_test, model.predict(X_test)) for name, model in family.items()}
for name, ((cleared, false_alarms), (missed, caught)) in confusion.items():
    print(f"{name:>12}  benign    {cleared:4} {false_alarms:4}   specificity {cleared / (cleared + false_alarms):.3f}")
    print(f"{'':>12}  malignant {missed:4} {caught:4}   sensitivity {caught / (missed + caught):.3f}\n")

# %% [markdown]
# On the held-out rows LDA misses 20 malignant tumours and raises 3 false alarms. QDA misses 17 and raises 9. Benign tumours
# vary less than malignant ones, so QDA gives them a tighter ellipse and less ground. LDA makes fewer mistakes in all, and QDA
# fewer of the dangerous kind, though on one split these gaps are small.
# <!-- = confusion["LDA"][[1, 0], [0, 1]], confusion["QDA"][[1, 0], [0, 1]], confusion["LDA"].trace() > confusion["QDA"].trace() -->
# Any of these models can trade specificity for sensitivity: raise the malignant class's prior, or act on a lower probability.
#
# ### Two ways to draw a line
#
# LDA uses every row to estimate its bells, which is efficient if the bells are real. Logistic regression listens mostly to
# the rows near the boundary, so it needs more data but assumes less. We test both halves of that claim. The first case has
# two Gaussian classes with one covariance. The second moves a tenth of class 1 much further out on its own side, where those
# rows are easy to classify but distort a mean and a covariance.

# %%
def two_classes(m, rng, stray):
    points, labels = simulate([np.zeros(5), np.ones(5)], np.eye(5), m, rng)
    points[(labels == 1) & (rng.random(2 * m) < 0.1), 0] += stray
    return points, labels


def line_errors(stray, seed):
    rng = np.random.default_rng(seed)
    sample, new = two_classes(50, rng, stray), two_classes(1000, rng, stray)
    return [mistakes(model.fit(*sample), *new) / len(new[1]) for model in (LDA(), logistic())]

# %%
lines = {}
for name, stray in [("Gaussian", 0), ("with strays", 15)]:
    lines[name] = np.array([line_errors(stray, seed) for seed in progress(range(100), name)])
    gap = lines[name][:, 1] - lines[name][:, 0]
    print(f"{name:>11}: LDA {lines[name][:, 0].mean():.4f}, logistic {lines[name][:, 1].mean():.4f}, "
          f"paired gap {gap.mean():+.4f} ± {gap.std(ddof=1) / np.sqrt(len(gap)):.4f}")

# %% [markdown]
# The numbers are mean test errors, and the gap is logistic's minus LDA's, with its standard error. LDA has a small, steady edge when its assumptions hold, and loses by more than that when they do not.
# <!-- = 0 < np.diff(lines["Gaussian"]).mean() < -np.diff(lines["with strays"]).mean() -->
#
# ## What to remember
#
# | For QDA | Against it |
# |---|---|
# | It draws curves, with no features to engineer. | It is hungry for rows: its parameters grow as $K d^2$. |
# | It can use a difference in spread, even with equal means. | One small class makes the whole model fragile. |
# | Its fit is a formula, with nothing to iterate. | One bell a class cannot describe a class with several clumps. |
#
# - Few rows favour LDA, even when its assumption is false. Many rows and unlike shapes favour QDA.
# - These are tendencies. One split can point the wrong way, so compare over many, in pairs.
# - You need not choose either end: [06 · Choose by validation](06_choose_by_validation.ipynb) searches the ground between.
