"""The operators that make, move and select elements, and compute nothing from them."""
