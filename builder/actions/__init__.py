"""What users ask of the builder, from start to finish. Numba is loaded only when a search begins."""
