"""Programs and cases as plain data, shared by the generator, case files and the shrinker."""
