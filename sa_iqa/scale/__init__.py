"""Judging one object's size beside another's: their true ratio, finding and measuring them, and the crops."""
