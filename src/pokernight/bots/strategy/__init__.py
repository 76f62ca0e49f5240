"""The built-in bots' strategy. It needs NumPy and the kernels, so it loads on first use."""
