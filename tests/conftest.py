import os

from tests.helpers import ROOT

# Compiled kernels are shared between the tests' processes, and kept out of the user's own cache.
os.environ.setdefault("POKERNIGHT_CACHE", str(ROOT / ".pytest_cache" / "kernels"))
