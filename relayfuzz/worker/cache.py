"""Where `relayfuzz setup` keeps what it makes."""

import os
from pathlib import Path


def cache_folder() -> Path:
    """Return relayfuzz's folder in `XDG_CACHE_HOME`, or else in ~/.cache."""
    cache = Path(os.environ.get("XDG_CACHE_HOME", ""))
    return (cache if cache.is_absolute() else Path.home() / ".cache") / "relayfuzz"
