"""Relax's operators, by family. Any list named `OPERATORS` or `MOTIFS` here joins the table."""
