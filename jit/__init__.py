"""All use of Numba's internals: compiling, linking and caching kernels, and their pointers and vectors."""
