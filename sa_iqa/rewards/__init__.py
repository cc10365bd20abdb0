"""What an RL loop or a data filter calls."""
