"""A whole training or evaluation run: its processes and its folder."""
