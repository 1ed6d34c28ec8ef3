"""Maps made by clustering the features of given runs, as one would without phasescout."""

import numpy as np
from numpy.random import Generator
from sklearn.impute import SimpleImputer
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import StandardScaler

from phasescout.base.arrays import Array, Arrays
from phasescout.curiosity.density import NOISE, density_clusters
from phasescout.curiosity.ward import ward
from phasescout.reducers.table import reducer

LATENT_SIZE = 8
LEARNING_RATE = 0.01
"""Both as in the benchmark of searches."""
SMALLEST_CLUSTER = 0.02
"""A share of the runs."""
NEIGHBOURS = 3


def standardised(features: Array) -> Array:
    """A missing value becomes the median, and gets a column that says where it was missing."""
    finite = np.where(np.isfinite(features), features, np.nan).astype(float)
    imputer = SimpleImputer(strategy="median", add_indicator=True, keep_empty_features=True)
    return StandardScaler().fit_transform(imputer.fit_transform(finite))


def clusterings(features: Array, phases: int, epochs: int, rng: Generator) -> Arrays:
    """Each peer's label for each run. Only Ward's method is told the number of `phases`."""
    values = standardised(features)
    pca = reducer("pca", LATENT_SIZE)
    vae = reducer("vae", LATENT_SIZE, epochs=epochs, learning_rate=LEARNING_RATE)
    pca.fit(values, rng)
    vae.fit(values, rng)
    components, smallest = pca.encode(values), max(NEIGHBOURS, round(SMALLEST_CLUSTER * len(values)))
    return {
        "pca_ward": ward(components, phases),
        "pca_hdbscan": density_clusters(components, smallest),
        "vae_hdbscan": density_clusters(vae.encode(values), smallest),
    }


def nearest_labels(points: Array, labels: Array, probes: Array) -> Array:
    """The vote of the nearest runs that have a label. With none, all is one phase.

    Votes are weighted by nearness, so that a tie of three does not go to the lowest label.
    """
    labelled = labels != NOISE
    if labelled.sum() < NEIGHBOURS:
        return np.zeros(len(probes), int)
    voters = KNeighborsClassifier(NEIGHBOURS, weights="distance")
    return voters.fit(points[labelled], labels[labelled]).predict(probes)
