"""Turns a failure into a finding: deduplicates it, shrinks it, blames a pass, writes a script."""
