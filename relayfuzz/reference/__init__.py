"""What a program should compute, and the tolerance of each element."""
