"""Cryptographic pairings, BLS signatures, Groth16 proofs, KZG openings and Ethereum's blobs, in batches."""

import pkgutil

from ._error import Error
from ._native import Engine, Groth16Key, KzgSetup, Point, __version__

# The gRPC stubs that users generate are `pairlane.v1`, in a folder of their own.
__path__ = pkgutil.extend_path(__path__, __name__)

__all__ = ["Engine", "Error", "Groth16Key", "KzgSetup", "Point", "__version__"]
