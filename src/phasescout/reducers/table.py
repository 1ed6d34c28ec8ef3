"""The reducers by name. Each is imported on demand, so an edit to one reruns no other."""

from pkgutil import resolve_name
from typing import Any

from phasescout.base.errors import InputError
from phasescout.reducers.protocol import Reducer

REDUCERS = {
    "vae": "phasescout.reducers.vae:VAE",
    "random_vae": "phasescout.reducers.random_vae:RandomVAE",
    "pca": "phasescout.reducers.pca:PCA",
    "random_projection": "phasescout.reducers.random_projection:RandomProjection",
}


def reducer(method: str, latent_size: int, **options: Any) -> Reducer:
    """Both VAEs take `image_shape` and `filters`; "vae" also `epochs`, `learning_rate` and `weight_decay`."""
    if method not in REDUCERS:
        raise InputError(f"There is no reducer called {method!r}. Choose from {', '.join(REDUCERS)}.")
    if latent_size < 1:
        raise InputError(f"latent_size is {latent_size}. Give 1 or more dimensions.")
    return resolve_name(REDUCERS[method])(latent_size, **options)
