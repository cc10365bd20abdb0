"""Programs that use a reward, to be run from a clone."""
