"""Pictures whose truth is known because they are drawn or put together here."""
