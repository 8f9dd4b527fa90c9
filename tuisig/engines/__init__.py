"""The models themselves: parameters in, arrays out. Importing a model's package imports numba."""
