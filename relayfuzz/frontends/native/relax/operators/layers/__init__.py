"""The layers of networks: `relax.nn`, `relax.image`, `relax.vision`, `relax.grad` and products."""
