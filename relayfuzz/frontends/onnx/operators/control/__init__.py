"""`If`, `Loop` and `Scan`. A graph attribute of theirs is a `Body`, or else a graph's text."""
