"""Settings: the schema, and how a recipe and overrides become checked values."""
