# %% [markdown] tags=["slide"]
# # 04 · Explore
#
# > **If you could take a class in your hand and bend it, what would the boundary do?**
#
# This notebook has two explorers. In the first you shape the bells yourself. In the second you draw the points, and QDA
# has to find the bells. In Jupyter, choose **Run ▸ Run All Cells** to bring them to life.
#
# ## The ellipse explorer
#
# *In class: 32–42 min.*

# %% tags=["slide"]
from qda_lesson.explorer import EllipseExplorer, Playground

explorer = EllipseExplorer()
explorer

# %% [markdown]
# Each class is a Gaussian bell, with a solid ellipse at Mahalanobis distance 1 and a dashed one at 2. Its 40 points were
# drawn from that bell, and they move with it. The thick curve is QDA's boundary and the dashed line is LDA's. Class 1
# wins on the tinted side.
# <!-- = (explorer.y == 0).sum() -->
#
# Drag a class by its **number**. The **ring** stretches and turns it, and the **diamond** widens it. The sliders do the
# same, and so do the arrow keys once you have tabbed to a handle. **Reset** brings back this picture.
#
# The read-out names the boundary from the eigenvalues of $Q$, the matrix of its quadratic term. It also scores both
# models twice: on the points that you see, and on thousands of fresh ones from the same bells. Trust the fresh ones.
# In both scores a class counts in proportion to its prior.
#
# Each thing to try has a button above the plane, in case you get stuck. Try by hand first.

# %% [markdown] tags=["slide"]
# ### (a) Give both classes the same ellipse
#
# > **Predict.** What becomes of the curve as class 1's shape nears class 0's?
#
# Swing class 1's ring round until the class leans like class 0, then pull its diamond out. While you drag, a grey band
# shows the shape to aim for, and the ellipse snaps to it when you come close.

# %% [markdown]
# <details><summary>What you should see</summary>
#
# The curve unbends until it lies on LDA's line, and any second branch leaves the picture. The read-out says `line`,
# and both eigenvalues are zero. Since $Q = -\tfrac12(\Sigma_1^{-1} - \Sigma_0^{-1})$, equal covariances leave no quadratic
# term. Now move either class about: the boundary moves too, but it stays straight.
# <!-- = EllipseExplorer("Same ellipse").gaussians.boundary().kind == "line" -->
#
# Press **Reset** and switch on **Shared covariance**. That is how LDA gets its line: it gives both classes the average of
# their two ellipses, whether or not it suits them.
#
# </details>

# %% [markdown] tags=["slide"]
# ### (b) Put a small round class inside a wide one
#
# > **Predict.** Both classes will have nearly the same centre. How well can a straight line do?
#
# Make class 0 long and wide. Make class 1 small and round, and drag it into the middle of class 0.

# %% [markdown]
# <details><summary>What you should see</summary>
#
# The boundary closes into an `ellipse`, and the eigenvalues have the same sign. The wide class now wins in every
# direction, if you go far enough. LDA is little better than a coin: it can use only the difference between the centres,
# and there is hardly any. QDA tells the classes apart by their *spread*.
# <!-- = EllipseExplorer("One inside the other").gaussians.boundary().kind == "ellipse" -->
#
# Lower class 1's **prior**, and its island shrinks. It can vanish, and then the boundary is `empty`. The eigenvalues do not move, because the
# priors are no part of $Q$.
#
# </details>

# %% [markdown] tags=["slide"]
# ### (c) Tilt them opposite ways
#
# > **Predict.** How far ahead of LDA can QDA get on fresh points: 5 percentage points, 20, or 40?
#
# Make both classes long and thin, tilt them opposite ways, and slide them together until they cross like an X.
# <!-- given 20, 40 -->

# %% [markdown]
# <details><summary>What you should see</summary>
#
# A `hyperbola`, with eigenvalues of opposite signs: each class owns the directions in which it is the wider. With the
# **Opposite tilts** button, QDA gets 89% of the fresh points right and LDA 57%. Make the classes thinner still and put one
# centre on the other, and QDA's lead passes 40 percentage points.
# <!-- = EllipseExplorer("Opposite tilts").accuracy["QDA"], EllipseExplorer("Opposite tilts").accuracy["LDA"], (lambda a: a["QDA"] - a["LDA"] > 0.4)(EllipseExplorer("Opposite tilts", means=[[0, 0], [0, 0]], shapes=[[2.3, 0.2, 40], [1.9, 0.2, -40]]).accuracy) -->
# <!-- given 40 -->
#
# </details>
#
# ### What LDA sees
#
# The orange arrow is **Fisher's direction**, $\Sigma^{-1}(\mu_1 - \mu_0)$, where $\Sigma$ is the pooled covariance. Along
# it the centres lie furthest apart, compared with the spread within the classes. LDA's line always crosses it at a right
# angle, so LDA knows a point only by its position along the arrow.
#
# The histograms beneath the plane show those positions. Where they overlap, LDA must make mistakes. In (b) and (c) they
# lie on top of each other, although your eye parts the classes easily.
#
# If you have time, choose from **Every conic** to see the special cases of notebook 01, and nudge each one. Which of them
# survive a nudge? Or press **Add a class**. Each pair of classes then has its own conic, and the arrow is the one
# direction that best spreads out all three centres.

# %% [markdown] tags=["slide"]
# ### The catch
#
# So far both models were handed the *true* ellipses, and then nothing beats QDA in the long run. In practice they have
# only the points.
#
# > **Predict.** Press **Same ellipse**, and switch on **Fit to the points**. Is QDA's boundary still a line?
#
# Press **Resample** several times, and watch both boundaries.

# %% [markdown]
# <details><summary>What you should see</summary>
#
# No. Two samples from the same shape never have quite the same covariance, so QDA bends to follow a difference that is
# only noise. It bends another way for each sample, while LDA's line stays much steadier. That wobble is **variance**, the
# price of QDA's freedom, and it is the subject of notebook 03.
#
# </details>
#
# **In class, stop here** and go on to [02 · Iris by hand](02_iris_by_hand.ipynb). The rest is for afterwards, when you have
# also read [03 · Too few points, and shrinkage](03_shrinkage.ipynb).
#
# ### Drive it from Python
#
# An explorer's settings are attributes, which you can read and assign. Here is a second explorer, never shown, that repeats
# the last experiment on 200 samples. Its `accuracy` is the one on fresh points.
# <!-- given 200 -->

# %%
twins = EllipseExplorer("Same ellipse", fitted=True)
leads = []
for seed in range(200):
    twins.seed = seed
    leads.append(twins.accuracy["LDA"] - twins.accuracy["QDA"])
lda_wins = sum(lead > 1e-9 for lead in leads)
print(f"LDA beats QDA on {lda_wins} of {len(leads)} samples, and leads by {sum(leads) / len(leads):.1%} on average")

# %% [markdown]
# When the classes really do share a shape, LDA wins most of the time, though not by much. With two features, 40 points are
# plenty for a covariance. With many features they are not.
# <!-- = (twins.y == 0).sum(), lda_wins > len(leads) / 2, 0 < sum(leads) / len(leads) < 0.01 -->
#
# It works the other way too. Whatever you have dragged the first explorer into, `explorer.gaussians` holds it:

# %%
explorer.gaussians.explain((0, 1))

# %% [markdown]
# These are the scores of the point $(0, 1)$, term by term. Move a class, and run the cell again.
#
# ## The point playground
#
# *After class.*
#
# Now the bells are out of your hands. You place the points, and QDA is fitted to them afresh at every touch.

# %%
playground = Playground()
playground

# %% [markdown]
# The background shows the likeliest class, and deepens as QDA grows more confident. Class 1's ground is striped. Point
# anywhere, and the table beneath gives the scores there.
#
# Choose **Add**, **Move** or **Erase**, then click or drag. With the keyboard, tab to the plane, steer with the arrow keys and
# press Enter. The accuracies here are on the training points, so they flatter both models.
#
# ### (a) Circles
#
# > **Predict.** The outer class is a ring, which is nothing like a bell. Why does QDA do so well on it?
#
# <details><summary>Answer</summary>
#
# QDA gets 100% right and LDA 52%. QDA's bell for the ring is a poor description: it is highest in the middle, where the
# ring has no points at all. But a classifier needs only the *boundary* to be right, and a tight bell inside a wide one gives
# a closed curve. Point at the centre: both distances are nearly zero, and the log-determinant alone decides.
# <!-- = playground.accuracy["QDA"], playground.accuracy["LDA"] -->
#
# </details>
#
# ### (b) A streak
#
# Start from **blobs**, choose class 1, and drag a long diagonal trail through its blob.
#
# > **Predict.** You change only class 1. Which model's picture of class 0 changes?
#
# <details><summary>Answer</summary>
#
# LDA's. QDA stretches class 1's ellipse along the streak and leaves class 0's alone, and the boundary bends. LDA
# pools the two, so the streak leaks into class 0's ellipse. To see that, raise **pooling** $\lambda$, which replaces each
# $\Sigma_k$ by $(1 - \lambda)\Sigma_k + \lambda\Sigma$. At $\lambda = 1$ the ellipses match, and the curve lies on LDA's line.
#
# </details>
#
# ### (c) Too few points
#
# Start from **blobs** again. Erase class 1 down to three points, and move them until they are nearly in a row. Then erase
# one more.
#
# > **Predict.** What happens to class 1's ellipse, and to its region?
#
# Now raise the **ridge** $\varepsilon$, which replaces each $\Sigma_k$ by $\Sigma_k + \varepsilon I$.
#
# <details><summary>Answer</summary>
#
# With three points nearly in a row, the ellipse is a needle. QDA believes that the class never strays from that line, so it
# gives the class only a sliver of the plane. Point just beside the sliver, and see how large $\Delta^2$ is.
#
# With two points the ellipse is flat. The covariance is **singular**: it has no inverse, and there are no scores at all.
#
# The ridge adds $\varepsilon$ to the variance in every direction, so the needle gains width and the class gets a
# neighbourhood. **Shrinkage** $\alpha$ mends it too, by moving variance from the long axis to the short one, and pooling
# mends it by borrowing from class 0. Erase down to *one* point, and only two of the three still work. Which one fails, and
# why? The picture will tell you which.
#
# </details>
#
# ### (d) A spiral
#
# Start from **spiral**.
#
# > **Predict.** The two arms never touch. Can any setting of the sliders part them?
#
# <details><summary>Answer</summary>
#
# No. QDA gets 64% right, and LDA 65%. Each arm becomes one broad bell, and the two bells largely overlap. Whatever you
# set, the boundary is a single conic, and no conic winds. This error is **bias**: more points would not cure it. It takes
# another kind of model, such as several bells a class, or nearest neighbours.
# <!-- = Playground(start="spiral").accuracy["QDA"], Playground(start="spiral").accuracy["LDA"] -->
#
# </details>
#
# ### Take your drawing with you
#
# `playground.X` and `playground.y` hold the points as they now stand. Draw something, then run this cell again.

# %%
from qda_lesson import QDA

drawn = QDA().fit(playground.X, playground.y)
print(f"{len(playground.X)} points, {drawn.score(playground.X, playground.y):.1%} right")

# %% [markdown]
# With the sliders at zero, that is the playground's own figure for QDA.
# <!-- = drawn.score(playground.X, playground.y) == playground.accuracy["QDA"] -->
#
# You can also bring data in: any two columns, with up to three classes. Here are the iris petals of notebook 02.
#
# > **Predict.** Move one setosa far to the right. How much of the picture can a single point change?

# %%
from qda_lesson.experiments import datasets

petals, species = datasets.iris_petals()
Playground(petals, species)

# %% [markdown]
# A good deal. A covariance is a mean of *squared* deviations, so one far point can outweigh all the rest of a tight class.
# QDA has no defence against outliers: look at your data before you fit it.

# %% [markdown]
# ## What to remember
#
# - The shapes decide the family of the boundary. Equal ellipses give a line, one inside the other an ellipse, and crossed
#   ones a hyperbola.
# - LDA sees only the position along Fisher's direction. QDA can part classes that have the same centre.
# - Fitted to a sample, QDA also bends to noise. With too few points it cannot be fitted at all until you regularise it.
# - One bell a class gives one conic. Some shapes need more.
#
# Next: [05 · LDA or QDA?](05_lda_or_qda.ipynb)
