"""The moves of a walk, which closes options one by one."""
