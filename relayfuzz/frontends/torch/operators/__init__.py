"""PyTorch operators. Each meaning is eager PyTorch, run on the very source that gets traced."""
