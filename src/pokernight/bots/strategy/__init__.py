"""How the house's bots think. It needs NumPy and the kernels, so it is loaded on first use."""
