"""Judging an edit of one instance among several: reading the reference, measuring the change, cutting the crops."""
