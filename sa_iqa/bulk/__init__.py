"""``sa-iqa score``: streaming images through a model, from a few files to millions, and picking the best."""
