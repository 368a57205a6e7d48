# %% [markdown] tags=["slide"]
# # 03 · Too few points, and shrinkage
#
# *In class: 60–68 min.*
#
# > **QDA can draw every boundary that LDA can, and more. So why not always use it?**
#
# Because QDA never sees a class's true ellipse. It sees a few points, and estimates one. In each panel below we draw a
# fresh sample from the *same* class many times over, and outline the ellipse that each sample suggests.

# %%
import numpy as np

from qda_lesson import LDA, QDA, shrinkage_curve
from qda_lesson.drawing import figures, plots

# %% tags=["more"]
plots.estimated_ellipses(np.array([[2.0, 0.8], [0.8, 1.0]]), sizes=(4, 15, 200))

# %% [markdown]
# With many rows the estimates agree. With few they point every way, and some are nearly flat. This scatter from one sample
# to the next is the estimate's **variance**, and it is the price of freedom. The word now has two jobs. The variance *of a
# feature* is an entry of $\Sigma$. The variance *of a model* is how much its fit depends on the luck of the sample.

# %% [markdown] tags=["slide"]
# ## Count the parameters
#
# A covariance matrix is symmetric, so with $d$ features it has $d$ variances and $d(d-1)/2$ covariances to estimate. LDA
# needs one such matrix, and QDA needs one for each of the $K$ classes:
#
# $$\text{LDA: } \frac{d(d+1)}{2} \qquad\qquad \text{QDA: } K \, \frac{d(d+1)}{2}$$

# %% tags=["more"]
def parameters(d, K=1):
    return K * d * (d + 1) // 2


for name, d, K in [("iris", 4, 3), ("wine", 13, 3), ("a wide table", 100, 5)]:
    print(f"{name:>12}: d = {d:3}, K = {K}   LDA {parameters(d):5,}   QDA {parameters(d, K):6,}")

# %% [markdown]
# The count grows with the square of $d$. On all four iris measurements QDA needs a modest 30 numbers, but on a wine data
# set with 13 features it needs 273, against LDA's 91.
# <!-- = parameters(4, 3), X.shape[1], parameters(13, 3), parameters(13) -->
# And while LDA's one matrix draws on all the rows, each of QDA's comes from one class's rows alone.
#
# Think of fitting a parabola rather than a straight line. If the truth is curved, the line is wrong however much data you
# have: that is **bias**. The parabola removes the bias, but with few points it chases the noise. In the same way, QDA has
# less bias than LDA and more variance. Few rows favour LDA. Many rows, or very unlike shapes, favour QDA.
#
# ## When the ellipse collapses
#
# With very few rows, something worse than noise happens. Take a class of just two points in the plane.

# %%
two_points = np.array([(1, 1), (3, 2)])
flat = np.cov(two_points.T, bias=True)
print(flat, f"det = {np.linalg.det(flat):z.3f}", sep="\n")

# %% [markdown] tags=["slide"]
# Two points always lie on a line, so they show no spread at all across it. The determinant is zero: the matrix is
# **singular**. It has no inverse and no log-determinant, so QDA's score does not exist.
#
# The same happens in any dimension. The deviations of a class's rows from their mean add up to zero, so the last of them is
# fixed by the others. Together they span at most $n_k - 1$ directions, and $\Sigma_k$ is built from nothing else. Its
# *rank*, the number of directions in which it has any spread, can be no larger:
#
# $$\sum_{i:\, y_i = k} (x_i - \mu_k) = 0 \quad \Rightarrow \quad \operatorname{rank} \Sigma_k \le n_k - 1$$
#
# > A class with $n_k \le d$ rows always has a singular covariance.

# %% [markdown]
# More rows are necessary, but they are no guarantee. A hundred points on one line still have rank 1:

# %%
collinear = np.outer(np.arange(100), (2, 1))
print("rank", np.linalg.matrix_rank(np.cov(collinear.T)))

# %% [markdown]
# ### It happens on real data
#
# The wine data hold 13 chemical measurements of 178 wines, from three cultivars. Suppose that we could afford to analyse
# only 36 of them. We keep the rest for testing, and standardise each feature by the training rows' mean and standard
# deviation.
# <!-- = X.shape[1], len(X), len(y_train) -->

# %%
from sklearn.datasets import load_wine
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import StandardScaler

X, y = load_wine(return_X_y=True)
X_train, X_test, y_train, y_test = train_test_split(X, y, train_size=36, random_state=0, stratify=y)
scaler = StandardScaler().fit(X_train)
Z_train, Z_test = scaler.transform(X_train), scaler.transform(X_test)

# %% [markdown] tags=["slide"]
# > **Predict.** The wine classes have 12, 14 and 10 training rows, and 13 features. What are the three ranks?
#
# <!-- = np.bincount(y_train), X.shape[1] -->

# %% tags=["more"]
covariances = [np.cov(Z_train[y_train == k].T, bias=True) for k in range(3)]
ranks = [int(np.linalg.matrix_rank(Sigma)) for Sigma in covariances]
print("rows: ", np.bincount(y_train).tolist(), "\nranks:", ranks)

# %% [markdown]
# The ranks are 11, 13 and 9, each one less than its count of rows. Only the middle class's matrix can be inverted.
# <!-- = ranks -->
# So scikit-learn's QDA refuses to fit. Its option `reg_param`, which widens the ellipses, looks like the cure and is not. By
# default it widens only the directions that the rows already span, so a class with fewer rows than features is still refused.

# %%
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis

for reg_param in (0, 0.5):
    try:
        QuadraticDiscriminantAnalysis(reg_param=reg_param).fit(Z_train, y_train)
    except np.linalg.LinAlgError as error:
        print(f"reg_param={reg_param}: {type(error).__name__}")

# %% [markdown]
# This course's `QDA` refuses too, and says why. Its suggestions will make sense by the end of this notebook.

# %%
try:
    QDA().fit(Z_train, y_train)
except np.linalg.LinAlgError as error:
    print(error)

# %% [markdown] tags=["slide"]
# ### Four remedies
#
# Each of them gives up some freedom.
#
# | Remedy | What it assumes | What it needs |
# |---|---|---|
# | **Drop features** | the others are enough | $n_k > d$, for the smaller $d$ |
# | **Go diagonal** | features are uncorrelated within a class | some spread in each feature |
# | **Pool**, as LDA does | the classes share one shape | $n - K \ge d$ |
# | **Shrink** | the truth is rounder than the estimate | some spread in any feature |
#
# Pooling needs $n - K \ge d$ because each of the $K$ means uses up one direction. Text and gene data often have far more
# features than rows, so there even LDA needs one of the other remedies.

# %% [markdown] tags=["slide"]
# ## Shrinkage
#
# *In class: 68–83 min.*
#
# The idea is to blend the estimate, which is noisy, with a round bell of the same overall size, which is steady:
#
# $$\boxed{\Sigma(\alpha) = (1 - \alpha)\, \Sigma + \alpha\, \tau I}, \qquad \tau = \frac{\operatorname{tr} \Sigma}{d}$$
#
# The trace $\operatorname{tr} \Sigma$ is the sum of the diagonal, so $\tau$ is the average variance. The **shrinkage**
# $\alpha$ runs from 0, which keeps the estimate, to 1, which replaces it with the round bell $\tau I$.

# %% tags=["more"]
def shrink(Sigma, alpha):
    d = len(Sigma)
    return (1 - alpha) * Sigma + alpha * np.trace(Sigma) / d * np.eye(d)

# %% [markdown]
# Try it on the two points, with $\alpha = 0.3$. Their variances are 1 and 0.25, so $\tau = 0.625$.
# <!-- = flat.diagonal(), flat.trace() / 2 -->
# <!-- given 0.3 -->

# %%
cured = shrink(flat, 0.3)
print(cured, f"det = {np.linalg.det(cured):.3f}", sep="\n")

# %% tags=["slide"]
figures.collapse_and_cure()

# %% [markdown]
# The determinant is now 0.199, and the segment has become an ellipse that points the same way.
# <!-- = np.linalg.det(cured) -->
#
# ### Why it always works
#
# An ellipse's axes are the eigenvectors of $\Sigma$, and each eigenvalue is the variance along one axis. Take an
# eigenvector $e$ with eigenvalue $v$, so that $\Sigma e = v e$. Then

# %% [markdown] tags=["slide"]
# $$\Sigma(\alpha)\, e = (1 - \alpha)\, v e + \alpha \tau e = \left( (1 - \alpha)\, v + \alpha \tau \right) e$$
#
# > Shrinkage keeps the axes, and moves each eigenvalue a share $\alpha$ of the way to their average $\tau$.
#
# No eigenvalue of a covariance is negative, so each new one is at least $\alpha\tau$. That is positive whenever
# $0 < \alpha \le 1$ and $\tau > 0$, and so the shrunk matrix has an inverse. Slide $\alpha$ and watch the two eigenvalues
# meet. What happens to their sum?

# %%
from qda_lesson.explorer.sliders import shrinkage_slider

shrinkage_slider()

# %% [markdown]
# The sum stays at 1.25: shrinkage moves spread from long axes to short ones, and adds none.
# <!-- = cured.trace() -->
#
# This does more than make the arithmetic possible. A small sample *exaggerates* shape. Its large eigenvalues tend to come
# out too large, and its small ones too small. Here are the eigenvalues of the smallest wine class, beside those from all the
# wines of that cultivar.

# %% tags=["more"]
every_wine = np.cov(scaler.transform(X[y == 2]).T, bias=True)
plots.eigenvalues({
    "from the training rows": covariances[2],
    "the same, shrunk by α = 0.3": shrink(covariances[2], 0.3),
    "from every wine of the class": every_wine,
})

# %% [markdown]
# The training rows claim that 4 directions have no variance at all, and the fuller data show that this is false.
# <!-- = X.shape[1] - ranks[2] -->
# The small eigenvalues do the harm, because $\Delta^2$ *divides* by them. Shrinkage lifts them clear of zero.
#
# It overshoots, too. Real classes are not round, so shrinkage **adds bias**. In return it **lowers the model's variance**,
# since less of the matrix is left free to fit noise.

# %% [markdown] tags=["slide"]
# ### Back to the wine
#
# scikit-learn's QDA can shrink if you ask for its `eigen` solver. We do not yet know how to choose $\alpha$, so we say
# `shrinkage="auto"`, which estimates an amount for each class by a formula of Ledoit and Wolf.

# %% tags=["more"]
auto = QuadraticDiscriminantAnalysis(solver="eigen", shrinkage="auto").fit(Z_train, y_train)
auto_right = (auto.predict(Z_test) == y_test).sum()
print(f"Test accuracy {auto_right / len(y_test):.3f} ({auto_right} of {len(y_test)})")

# %% [markdown]
# From no model at all to an accuracy of 0.958.
# <!-- = auto_right / len(y_test) -->
#
# <details><summary>A detail: what "auto" shrinks towards</summary>
#
# It standardises each class by itself, applies our formula, and scales back. So it keeps each class's variances and weakens
# only its correlations: the target is that class's own diagonal, not $\tau I$. Notebook 06 meets data on which this matters.
#
# </details>
#
# LDA's pooled matrix can be shrunk in the same way. With a fixed $\alpha$, scikit-learn does exactly what our function does:

# %%
pooled = np.average(covariances, axis=0, weights=np.bincount(y_train))
reference = LinearDiscriminantAnalysis(solver="lsqr", shrinkage=0.3).fit(Z_train, y_train)
np.allclose(shrink(pooled, 0.3), reference.covariance_)

# %% [markdown] tags=["slide"]
# ### Change the units
#
# > **Predict.** Plain LDA and QDA give the same answers in any units. Does shrunk LDA?

# %% tags=["more"]
scaled_right = (LDA(shrinkage=0.3).fit(Z_train, y_train).predict(Z_test) == y_test).sum()
raw_right = (LDA(shrinkage=0.3).fit(X_train, y_train).predict(X_test) == y_test).sum()
print(f"Right of {len(y_test)}: {scaled_right} standardised, {raw_right} in raw units")

# %% [markdown]
# It gets 135 right when standardised, and only 101 when not.
# <!-- = scaled_right, raw_right -->
# "Round" depends on the units. In raw units one feature, proline, holds over 99% of the total variance. It sets $\tau$
# almost alone, and adding $\alpha\tau$ to every variance drowns the other features. **Standardise before you shrink.**
# <!-- = X_train.var(axis=0)[-1] / X_train.var(axis=0).sum() > 0.99, load_wine().feature_names[-1] == "proline" -->
# <!-- given 99% -->

# %% [markdown] tags=["slide"]
# ## How much shrinkage?
#
# Too little leaves the variance, and too much brings bias. To see the trade, we fit LDA at several values of $\alpha$ and
# count its mistakes on the test rows. (We use LDA because it still works at $\alpha = 0$, so both ends can be seen.) One
# split would be noisy, so we add up 50 random splits. We do it twice: with 24 training rows, and with 120.
# <!-- = len(few.mistakes), few.train_size, many.train_size -->
#
# > **Predict.** Sketch the error against $\alpha$, for few rows and for many. Where is it lowest, and which end is worse?

# %%
alphas = [0, 0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 0.9, 1]
few = shrinkage_curve(X, y, train_size=24, shrinkages=alphas, n_splits=50)
many = shrinkage_curve(X, y, train_size=120, shrinkages=alphas, n_splits=50)

# %%
for curve in (few, many):
    print(f"{curve.train_size} training rows, {curve.test_size * len(curve.mistakes):,} test predictions")
    print("  α       ", *(f"{alpha:6}" for alpha in alphas))
    print("  mistakes", *(f"{total:6}" for total in curve.mistakes.sum(axis=0)))
    print("  error   ", *(f"{error:6.3f}" for error in curve.error))

# %% tags=["slide"]
figures.wine_curves()

# %% [markdown]
# Both curves fall and then rise. With 24 rows, the error drops from 0.104 with no shrinkage to 0.045 at $\alpha = 0.5$, and
# climbs back to 0.054 at $\alpha = 1$. Even a perfectly round bell beats the unshrunk estimate.
# <!-- = few.train_size, few.error[0], few.error.min(), few.best, few.error[-1], ..., few.error[-1] < few.error[0] -->
#
# With 120 rows the error starts at 0.019, dips to 0.014 at $\alpha = 0.2$, and ends at 0.031. **More rows leave less
# variance to remove, so the best $\alpha$ falls**, and so does the gain.
# <!-- = many.train_size, many.error[0], many.error.min(), many.best, many.error[-1] -->
#
# ### Do not over-read a minimum
#
# On the lower curve, the neighbours of the best $\alpha$ are only 3 mistakes behind it, out of 2,900.
# <!-- = many.mistakes[:, 2].sum() - many.mistakes[:, 3].sum(), many.test_size * len(many.mistakes), many.mistakes[:, 2].sum() == many.mistakes[:, 4].sum() -->
# Is that a real difference? Every $\alpha$ was tried on the same splits, so compare them split by split. An unlucky split
# hurts both alike, and drops out of the *paired* difference. After the ± comes its *standard error*: roughly how far the mean
# would move if we drew the splits again.

# %%
def paired(curve, first, second):
    gaps = curve.mistakes[:, alphas.index(first)] - curve.mistakes[:, alphas.index(second)]
    standard_error = gaps.std(ddof=1) / np.sqrt(len(gaps))
    print(f"{curve.train_size:3} rows, α = {first} against {second}:",
          f"{gaps.mean():.2f} ± {standard_error:.2f} more mistakes a split")


paired(few, 0, 0.5)
paired(many, 0.1, 0.2)

# %% [markdown]
# The first gap is many times its standard error, so on these wines it is real. The second is about the size of its
# own, so it could well be luck. Indeed, further blocks of 50 splits put the minimum elsewhere:
# <!-- = len(many.mistakes) -->

# %%
longer = shrinkage_curve(X, y, train_size=120, shrinkages=alphas, n_splits=1000)
blocks = longer.mistakes.reshape(-1, 50, len(alphas))
best_by_block = [alphas[best] for best in blocks.sum(axis=1).argmin(axis=1)]
print(*best_by_block)
paired(longer, 0, 0.1)

# %% [markdown]
# The winner wanders between 0 and 0.3. All the blocks together show that a little shrinkage still helps, but by only
# 0.13 mistakes a split. With this many rows the gain is slight, and the best amount is uncertain.
# <!-- = min(best_by_block), max(best_by_block), (longer.mistakes[:, 0] - longer.mistakes[:, 2]).mean() -->
#
# ### Choose it properly
#
# Those curves display the trade-off, but they are **not** a way to choose $\alpha$, because they were measured on test rows.
# A test score stops being honest once it has guided a choice. Instead, *cross-validate* inside the training rows: cut them
# into five folds, hold out each fold in turn, and keep the $\alpha$ that does best on the held-out folds. A *pipeline* joins
# the scaler to the model, so that both are fitted afresh for each fold. Then look at the test rows, once. Here is the whole procedure for QDA on the small wine
# sample, leaving out $\alpha = 0$ because we know it to be singular.

# %% tags=["slide"]
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline

pipeline = make_pipeline(StandardScaler(), QDA())
grid = {"qda__shrinkage": alphas[1:]}
search = GridSearchCV(pipeline, grid, cv=5).fit(X_train, y_train)

# %% tags=["more"]
print(f"Chosen α = {search.best_params_['qda__shrinkage']}, test accuracy {search.score(X_test, y_test):.3f}")

# %% [markdown]
# Cross-validation chose $\alpha = 0.7$ without seeing a test row, so that choice does not flatter the score of 0.972. (For
# the sake of the lesson we have looked at these test rows several times. In a real study, this would be the only look.)
# `QDACV()`, which the error message suggested, is this procedure in one estimator.
# [Notebook 06](06_choose_by_validation.ipynb) goes further with it.
# <!-- = search.best_params_["qda__shrinkage"], search.score(X_test, y_test) -->

# %% [markdown] tags=["slide"]
# ### Two dials
#
# Shrinkage pulls a covariance towards a round bell. For QDA there is a second steady target: the pooled matrix. Friedman's
# *regularised discriminant analysis* uses both. In a first step each class is pulled towards the pooled matrix. In a second
# the result is pulled towards $\tau I$. (Some books shrink only the pooled matrix; the fold below translates.)
#
# | Dial | Formula | At zero | At the far end |
# |---|---|---|---|
# | pooling $\lambda$ | $(1 - \lambda)\, \Sigma_k + \lambda\, \Sigma_{\text{pooled}}$ | QDA | LDA, at $\lambda = 1$ |
# | shrinkage $\alpha$ | $(1 - \alpha)\, \Sigma + \alpha\, \tau I$ | the estimate | a round bell, at $\alpha = 1$ |
# | ridge $\varepsilon$ | $\Sigma + \varepsilon I$ | the estimate | ever wider and rounder |
#
# The ridge is a simpler cousin of shrinkage, which adds spread rather than moving it. In code the three are
# `QDA(pooling=..., shrinkage=..., ridge=...)`, and they apply in that order.

# %% [markdown]
# <details><summary>Reading other sources: the same ideas under other letters</summary>
#
# | Source | Pooling | Towards the identity |
# |---|---|---|
# | *The Elements of Statistical Learning*, (4.13) and (4.14) | its α is our 1 − λ | its γ is our 1 − α, applied to the pooled matrix only |
# | `rda` in R's klaR | λ, on unbiased covariances | its γ is our α, applied after pooling, as ours is |
# | Friedman (1989), by secondary accounts | λ, weighted by row counts | as klaR |
# | scikit-learn | none | `shrinkage` is our α; `reg_param=r` is (1 − r) Σ + r I |
#
# </details>
#
# <!-- given 4.13, 4.14, 1989 -->

# %% [markdown] tags=["slide"]
# ## Three tempting claims
#
# *In class: 83–90 min.*
#
# Each of these is false. Say why, then open it.
#
# <details><summary>“QDA includes LDA as a special case, so it cannot do worse.”</summary>
#
# It could not, if we knew the true parameters. But we estimate them, and every extra estimate brings extra error. On the
# small wine sample LDA works, and plain QDA does not even exist.
#
# </details>
# <details><summary>“A few points are enough for a covariance.”</summary>
#
# A class needs $d + 1$ rows merely to be invertible, and a matrix that is barely invertible is still a poor estimate. Its
# smallest eigenvalues are far too small, and the score divides by them.
#
# </details>
# <details><summary>“Shrinkage does not care about units.”</summary>
#
# Its target $\tau I$ gives every feature the same variance, which makes sense only if the features are on one scale. In
# raw units the same $\alpha$ cost us 34 more wines.
# <!-- = scaled_right - raw_right -->
#
# </details>

# %% [markdown]
# ## Check yourself
#
# Decide on your answer, then click it.

# %% [markdown] tags=["slide"]
# **1. Which two terms of the score cancel in LDA, but not in QDA?**
#
# <details class="option"><summary>The linear term and the prior.</summary>
#
# **✗ No.** Both differ from class to class even in LDA. They are what its line is made of.
#
# </details>
# <details class="option"><summary>The quadratic term and the log-determinant.</summary>
#
# **✓ Right.** $-\tfrac12 x^\top \Sigma_k^{-1} x$ and $-\tfrac12 \ln\det\Sigma_k$ depend on the class only through $\Sigma_k$.
#
# </details>
# <details class="option"><summary>The quadratic term and the prior.</summary>
#
# **✗ No.** The prior cancels when the classes are equally common, in either model. Sharing $\Sigma$ does nothing to it.
#
# </details>

# %% [markdown] tags=["slide"]
# **2. What decides whether the boundary is an ellipse, a hyperbola or a parabola?**
#
# <details class="option"><summary>The signs of the eigenvalues of Q.</summary>
#
# **✓ Right.** The same sign gives an ellipse, opposite signs a hyperbola, and one zero a parabola. If $Q = 0$ it is a line.
#
# </details>
# <details class="option"><summary>Which class has the smaller determinant.</summary>
#
# **✗ No.** A needle has a tiny determinant, and can still be the wider class in one direction.
#
# </details>
# <details class="option"><summary>How far apart the means are.</summary>
#
# **✗ No.** The means enter $w$ and $b$. The family is set by $Q$, which depends on the covariances alone.
#
# </details>

# %% [markdown] tags=["slide"]
# **3. With 6 features and 4 classes, how many covariance parameters do LDA and QDA have?**
#
# <details class="option"><summary>36 and 144</summary>
#
# **✗ No.** That counts all $d^2$ entries, but the matrix is symmetric.
#
# </details>
# <details class="option"><summary>6 and 24</summary>
#
# **✗ No.** That counts only the variances, as a diagonal model would.
#
# </details>
# <details class="option"><summary>21 and 84</summary>
#
# **✓ Right.** LDA has $d(d+1)/2$, and QDA has $K$ times as many.
#
# </details>
#
# <!-- = 6**2, 4 * 6**2, 4 * 6, parameters(6), parameters(6, 4) -->

# %% [markdown] tags=["slide"]
# **4. Why is the covariance of a class with exactly $d$ rows singular?**
#
# <details class="option"><summary>Its determinant is too small for the computer to store.</summary>
#
# **✗ No.** That is underflow, which `slogdet` cures. This determinant is exactly zero.
#
# </details>
# <details class="option"><summary>It is not: d rows span d directions.</summary>
#
# **✗ No.** The covariance is built from the deviations from the mean, and those are tied together.
#
# </details>
# <details class="option"><summary>Its deviations from the mean add up to zero.</summary>
#
# **✓ Right.** So they span at most $d - 1$ directions, and in the remaining one the variance is zero.
#
# </details>

# %% [markdown] tags=["slide"]
# **5. What does raising $\alpha$ do?**
#
# <details class="option"><summary>It turns QDA into LDA.</summary>
#
# **✗ No.** That is pooling, $\lambda$. At $\alpha = 1$ each class is round, but keeps its own size.
#
# </details>
# <details class="option"><summary>It makes each ellipse rounder: more bias, less variance.</summary>
#
# **✓ Right.** The axes stay, and the eigenvalues move towards their average. Validation tells you how far to go.
#
# </details>
# <details class="option"><summary>It lowers both the bias and the variance.</summary>
#
# **✗ No.** Then the error would fall all the way to $\alpha = 1$. The wine curves turn up again because the bias grows.
#
# </details>

# %% [markdown]
# ## What to remember

# %% tags=["slide"]
plots.summary_card()

# %% [markdown]
# A freer model fits better, but each extra parameter is estimated from the same few rows. Freedom lowers bias and raises
# variance, and shrinkage is the dial between them. Standardise first, and set the dial on validation data.
#
# That completes the core lesson. To get a feel for it, go to [04 · Explore](04_explore.ipynb). To see when QDA is worth its
# price, go to [05 · LDA or QDA?](05_lda_or_qda.ipynb)
