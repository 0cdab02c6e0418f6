"""The patterns that TVM rewrites, and near misses of them. Uniform choice seldom builds one."""
