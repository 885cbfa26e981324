"""A guide: plan which findings to take, drop those that can be spared, and tell the rest as beats."""
