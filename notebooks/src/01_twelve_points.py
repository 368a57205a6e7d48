# %% [markdown] tags=["slide"]
# # 01 · The twelve points
#
# *In class: 8–20 min.*
#
# > **What does a classifier gain when each class may have its own shape?**
#
# We start with a data set small enough to hold in your head: two classes of six points each.

# %%
import numpy as np

from qda_lesson import LDA, QDA, GaussianClasses
from qda_lesson.drawing import figures, plots

X0 = np.array([(1, 1), (2, 1), (1, 2), (2, 3), (3, 2), (5, 5)])
X1 = np.array([(4, 1), (5, 2), (5, 3), (4, 4), (2, 5), (6, 5)])
X, y = np.vstack([X0, X1]), np.repeat([0, 1], 6)

# %% [markdown]
# Class 0 is drawn as circles and class 1 as squares. LDA fits a Gaussian bell to each, and the ellipses are the bells'
# contours. LDA insists that the two be identical: it may slide the ellipse about, but not turn or stretch it.

# %% tags=["slide"]
lda = LDA().fit(X, y)
plots.models(X, y, {"LDA": lda}, ring_mistakes=True)

# %% [markdown]
# LDA predicts class 1 on the tinted side of the line. It misses the two ringed points, $(5, 5)$ and $(2, 5)$.
# <!-- = X[lda.predict(X) != y] -->
#
# Look at how badly the one ellipse suits the circles. All six lie near one rising diagonal, a narrow band, while the squares form a
# round cloud. LDA has averaged the two shapes into one that describes neither.
#
# ## Give each class its own shape
#
# A class's place is its mean $\mu_k$, and its shape is its covariance matrix $\Sigma_k$. Estimate both from that class's
# $n_k$ rows alone:

# %% [markdown] tags=["slide"]
# $$\mu_k = \frac{1}{n_k} \sum_{i:\, y_i = k} x_i, \qquad
# \Sigma_k = \frac{1}{n_k} \sum_{i:\, y_i = k} (x_i - \mu_k)(x_i - \mu_k)^\top$$

# %%
mu0, mu1 = X0.mean(axis=0), X1.mean(axis=0)
print(mu0.round(3), mu1.round(3))

# %% [markdown]
# The means are $(7/3, 7/3)$ and $(13/3, 10/3)$.
# <!-- = 3 * mu0[0], ..., 3 * mu0[1], ..., 3 * mu1[0], ..., 3 * mu1[1], ... -->
# For the covariances, `bias=True` tells NumPy to divide by $n_k$. The entries come out in ninths, so we print them
# multiplied by 9.

# %%
Sigma0, Sigma1 = np.cov(X0.T, bias=True), np.cov(X1.T, bias=True)
print(9 * Sigma0, 9 * Sigma1, sep="\n\n")

# %% [markdown] tags=["more"]
# $$\Sigma_0 = \frac{1}{9}\begin{pmatrix} 17 & 14 \\ 14 & 17 \end{pmatrix}, \qquad
# \Sigma_1 = \frac{1}{9}\begin{pmatrix} 14 & -2.5 \\ -2.5 & 20 \end{pmatrix}$$
#
# <!-- = 9 * Sigma0, 9 * Sigma1 -->
#
# The diagonals, which are the variances, are much alike. The difference is off the diagonal. Class 0's features have a
# correlation of 0.82, which makes the narrow band. Class 1's have almost none, −0.15.
# Six points are thin evidence, though: leave out $(5, 5)$, and class 0's correlation falls to 0.29. Keep that in mind for
# notebook 03.
# <!-- = np.corrcoef(X0.T)[0, 1], np.corrcoef(X1.T)[0, 1], np.corrcoef(X0[:-1].T)[0, 1] -->
#
# **Quadratic discriminant analysis** keeps both matrices, and sends a point to the class under whose bell it is likelier.
#
# > **Predict.** LDA missed $(5, 5)$ and $(2, 5)$. Which of them will QDA get right?

# %%
qda = QDA().fit(X, y)
print(f"QDA gets {(qda.predict(X) == y).sum()} of {len(y)} right, and misses {X[qda.predict(X) != y]}")

# %% tags=["slide"]
figures.twelve_points()

# %% [markdown]
# The boundary now wraps round class 0's band, and QDA gets 11 of the 12 right.
# <!-- = (qda.predict(X) == y).sum(), len(y) -->
# It still misses $(5, 5)$, a circle that sits among the squares. But it has rescued $(2, 5)$. Why?
#
# ### Distance, in each class's own units
#
# A bell does not measure distance with a ruler. It counts standard deviations, in whichever direction you are going.
# That count is the **Mahalanobis distance** $\Delta_k$, and its square is

# %% [markdown] tags=["slide"]
# $$\Delta_k^2(x) = (x - \mu_k)^\top \Sigma_k^{-1} (x - \mu_k)$$
#
# Each class's solid ellipse is where $\Delta_k = 1$, and its dashed one is where $\Delta_k = 2$. Let us grow each ellipse
# until it reaches $(2, 5)$.

# %% tags=["more"]
plots.distances(X, y, (2, 5), {"LDA": lda, "QDA": qda})

# %% [markdown]
# With LDA's shared ellipse, the point is nearer to class 0: $\Delta^2$ is 4.3, against 6.7 from class 1.
# <!-- = lda.gaussians_.squared_distances((2, 5)) -->
# But the way from class 0's mean to $(2, 5)$ runs largely *across* the band, along the short axis, where that class hardly
# varies. In class 0's own units the point is very far away: $\Delta^2$ is 14.3, against 4.2 from class 1.
# <!-- = qda.gaussians_.squared_distances((2, 5)) -->
#
# ### A tight class holds only its neighbourhood
#
# One more thing in the QDA figure needs explaining. In the top right corner, beyond all the squares, class 0 wins
# *again*. The reason is easiest to see with a single feature.

# %% tags=["slide"]
plots.bells(GaussianClasses(means=[[0], [2]], covariances=[[[4]], [[0.36]]]))

# %% [markdown]
# Both bells have area 1, so the tight one is taller, and it wins near its own centre. But it also falls away faster. Go
# far enough in *either* direction and the wide bell is on top. So a wide class can reappear on the far side of a tight
# one. Along the rising diagonal of the twelve points, class 0 is the wide one.
#
# No data lie in that corner, so treat the prediction there with suspicion. It comes from the tails of two fitted bells,
# and from nothing that was observed.

# %% [markdown] tags=["slide"]
# ## Derive the score
#
# *In class: 20–32 min.*
#
# LDA and QDA follow the same recipe, called *generative* because it models how each class generates its points.
#
# 1. **Model** each class by a Gaussian density $N(x; \mu_k, \Sigma_k)$ and a prior probability $\pi_k$.
# 2. **Fit** them by maximum likelihood. That gives the mean and covariance above, and $\pi_k = n_k / n$.
# 3. **Classify** by Bayes' rule:
#
# $$P(k \mid x) = \frac{\pi_k \, N(x; \mu_k, \Sigma_k)}{\sum_j \pi_j \, N(x; \mu_j, \Sigma_j)}$$
#
# The denominator is the same for every class, so the likeliest class is the one with the largest numerator.

# %% [markdown] tags=["slide"]
# With $d$ features, the Gaussian density is
#
# $$N(x; \mu_k, \Sigma_k) = \frac{1}{(2\pi)^{d/2} \sqrt{\det \Sigma_k}} \exp\left(-\tfrac12 \Delta_k^2(x)\right)$$
#
# (A bare $\pi$ is the circle's constant; $\pi_k$ is a prior.) A logarithm keeps the order of the classes, and turns the
# numerator into a sum:
#
# $$\ln \left( \pi_k \, N(x; \mu_k, \Sigma_k) \right)
# = -\tfrac{d}{2} \ln 2\pi - \tfrac12 \ln\det\Sigma_k - \tfrac12 \Delta_k^2(x) + \ln \pi_k$$
#
# > **Predict.** Which of the four terms can we drop, because it is the same for every class?
#
# <details><summary>Answer</summary>
#
# Only the first. Each of the others has a $k$ in it.
#
# </details>

# %% [markdown] tags=["slide"]
# What remains is the **quadratic discriminant**, the score of class $k$:
#
# $$\boxed{\delta_k(x) = -\tfrac12 \ln\det\Sigma_k - \tfrac12 \Delta_k^2(x) + \ln\pi_k}$$
#
# | Term | It asks | It favours |
# |---|---|---|
# | $-\tfrac12 \ln\det\Sigma_k$ | How tall is the bell? | a tight class, by a fixed bonus that decides matters near its centre |
# | $-\tfrac12 \Delta_k^2(x)$ | How far down its side is $x$? | a class that is near, in its own units |
# | $\ln \pi_k$ | How common is the class? | a large class |
#
# To get probabilities back, undo the logarithm and divide by the total. This step is called the *softmax*, and its
# result $P(k \mid x) = e^{\delta_k} / \sum_j e^{\delta_j}$ is the *posterior*. Here is the whole calculation for the rescued point. A fitted model
# keeps its bells in `gaussians_`.

# %%
qda.gaussians_.explain((2, 5))

# %% [markdown]
# Class 0 is the tighter, so it leads on the first term, by 0.54. It loses 5.04 on distance, and the priors are equal.
# <!-- = -np.diff(qda.gaussians_.explain((2, 5)).volume), np.diff(qda.gaussians_.explain((2, 5)).distance) -->

# %% [markdown] tags=["slide"]
# ### What LDA lost
#
# Multiply out $\Delta_k^2$, and sort the score by powers of $x$:
#
# $$\delta_k(x) = \underbrace{-\tfrac12 x^\top \Sigma_k^{-1} x}_{\text{quadratic}}
# + \underbrace{x^\top \Sigma_k^{-1} \mu_k}_{\text{linear}}
# \underbrace{- \tfrac12 \mu_k^\top \Sigma_k^{-1} \mu_k - \tfrac12 \ln\det\Sigma_k + \ln\pi_k}_{\text{constant}}$$
#
# If every class has the same $\Sigma$, two more terms become common to all classes and can be dropped. That leaves the
# linear score that you know from LDA:
#
# $$x^\top \Sigma^{-1} \mu_k - \tfrac12 \mu_k^\top \Sigma^{-1} \mu_k + \ln\pi_k$$
#
# > QDA keeps two terms that LDA lost: the **quadratic term** and the **log-determinant**.

# %% [markdown] tags=["slide"]
# ## The boundary is a conic
#
# The boundary is where two scores tie. Write $P_k = \Sigma_k^{-1}$, and subtract one expanded score from the other:
#
# $$\delta_1(x) - \delta_0(x) = x^\top Q x + w^\top x + b$$
#
# $$\begin{aligned}
# Q &= -\tfrac12 (P_1 - P_0) \\
# w &= P_1 \mu_1 - P_0 \mu_0 \\
# b &= -\tfrac12 \mu_1^\top P_1 \mu_1 + \tfrac12 \mu_0^\top P_0 \mu_0
#      - \tfrac12 \ln\frac{\det\Sigma_1}{\det\Sigma_0} + \ln\frac{\pi_1}{\pi_0}
# \end{aligned}$$
#
# Class 1 wins where this is positive. With two features, setting it to zero gives an equation of second degree in $x_1$
# and $x_2$, and the solutions of such an equation form a **conic**. With equal covariances $Q = 0$, and we are back at
# LDA's line.

# %% [markdown]
# The three formulas go straight into NumPy. Our priors are equal, so the last term of $b$ is zero.

# %%
P0, P1 = np.linalg.inv(Sigma0), np.linalg.inv(Sigma1)
Q = -(P1 - P0) / 2
w = P1 @ mu1 - P0 @ mu0
b = -mu1 @ P1 @ mu1 / 2 + mu0 @ P0 @ mu0 / 2 - np.log(np.linalg.det(Sigma1) / np.linalg.det(Sigma0)) / 2
print(f"Q = {Q.round(3).tolist()}\nw = {w.round(3).tolist()}\nb = {b:.3f}")

# %% [markdown]
# The package computes the same conic from the fitted model. Do the two agree?

# %%
conic = qda.gaussians_.boundary(0, 1)
np.allclose(Q, conic.Q) and np.allclose(w, conic.w) and np.allclose(b, conic.b)

# %% [markdown] tags=["slide"]
# They do. But which conic is it? Turn the axes to lie along the eigenvectors of $Q$, and call the new coordinates $u_1$
# and $u_2$. The cross term vanishes, and with eigenvalues $q_1$ and $q_2$ the quadratic part becomes
#
# $$x^\top Q x = q_1 u_1^2 + q_2 u_2^2$$
#
# Far from the data, this part outweighs the others. So a positive eigenvalue marks a direction in which class 1 wins in
# the end, and a negative one a direction in which class 0 does.
#
# | Eigenvalues of $Q$ | Far away | Boundary |
# |---|---|---|
# | the same sign | one class wins in every direction | ellipse |
# | opposite signs | each class wins in some directions | hyperbola |
# | one is zero | along one axis, the linear term decides | parabola |
#
# > **Predict.** On the twelve points, what signs must the eigenvalues have?

# %% tags=["more"]
eigenvalues = np.linalg.eigvalsh(Q)
print(f"eigenvalues {eigenvalues.round(3)}: {conic.kind}")

# %% [markdown]
# They are −0.177 and 1.263. The signs differ, so the boundary is a hyperbola, and a hyperbola has two branches. The
# patch in the top right corner of the QDA figure is the second one.
# <!-- = eigenvalues -->
#
# Here are the two common cases side by side.

# %% tags=["slide"]
figures.conics()

# %% [markdown]
# On the left, class 1 is wider in *every* direction, so it surrounds class 0. On the right, each class is the wider in
# *some* direction, and it owns the far field there.
#
# ### The special cases
#
# Each family has borderline members. An ellipse can shrink to a point and then vanish, a hyperbola can close up into
# two crossing lines, and a parabola can open out into two parallel ones. In the gallery below, the words under each
# panel describe its two classes. Both means are at the origin and the priors are equal, unless they say otherwise. In the last
# panel the two classes are identical, so the scores tie on the whole plane and there is no curve to draw.

# %%
from qda_lesson.maths.examples import conic_examples

plots.conic_gallery(conic_examples())

# %% [markdown]
# <details><summary>The matrices behind the panels</summary>
#
# $I$ is the identity, and $\operatorname{diag}$ lists the variances of uncorrelated features.
#
# | Panel | $\Sigma_0$ | $\Sigma_1$ | $\mu_1$ |
# |---|---|---|---|
# | small and large | $I$ | $4I$ | |
# | tall and wide | $\operatorname{diag}(1, 4)$ | $\operatorname{diag}(4, 1)$ | |
# | round and wide | $I$ | $\operatorname{diag}(4, 1)$ | $(0, 1)$ when moved up |
# | needle and round | $\operatorname{diag}(0.01, 2)$ | $I$ | |
# | opposite tilts | variances 1, covariance 0.5 | variances 4, covariance −2 | |
# | alike | $I$ | $I$ | $(2, 0)$ when moved right |
#
# <!-- = conic_examples()["needle and round"].covariances[0, 0, 0], conic_examples()["opposite tilts, nested"].covariances[0, 0, 1] -->
#
# </details>
#
# Three things here are worth a second look.
#
# - **Priors change only $b$.** In the first three panels class 0 grows rarer, and its region shrinks to a point and then
#   to nothing. A class can be in the model and never be predicted.
# - **"Tighter" does not mean "enclosed".** The needle has by far the smaller determinant. But it is longer than the round
#   class in one direction, so the boundary is a hyperbola.
# - **Opposite tilts do not mean a hyperbola.** In the nested pair, one class is wider in every direction, so the boundary
#   is an ellipse. Only the signs of the eigenvalues can tell you.
#
# Try a pair of your own. Can you change one number so that the ellipse opens?

# %%
mine = GaussianClasses(means=[(0, 0), (1, 0)], covariances=[[[1, 0], [0, 1]], [[4, 0], [0, 2]]])
mine.boundary(0, 1).kind

# %% [markdown]
# <details><summary>One way</summary>
#
# Change the last 2 to anything between 0 and 1. Class 1 is then the wider along $x_1$ and the narrower along $x_2$, which
# makes a hyperbola. At exactly 1, an eigenvalue is zero.
#
# </details>

# %% [markdown] tags=["slide"]
# ## What to remember
#
# - QDA fits one Gaussian to each class, each with its own covariance, and applies Bayes' rule.
# - Its score is $\delta_k = -\tfrac12 \ln\det\Sigma_k - \tfrac12 \Delta_k^2 + \ln\pi_k$: tightness, distance and prior.
# - The quadratic term no longer cancels, so the boundary is a conic. The signs of $Q$'s eigenvalues say which.
# - A tight class holds only its neighbourhood, and a wide one can reappear on its far side.
#
# Now make these shapes yourself, by dragging, in the ellipse explorer of [04 · Explore](04_explore.ipynb). Then go on
# to [02 · Iris by hand](02_iris_by_hand.ipynb).
