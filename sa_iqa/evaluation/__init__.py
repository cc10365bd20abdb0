"""Measuring a model: predictions, metrics, probes and the report."""
