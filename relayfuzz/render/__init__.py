"""Programs as Python source, which the worker runs and repro.py contains."""
