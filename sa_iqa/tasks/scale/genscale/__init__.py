"""GenScale's files: its entries, what its prose says, and its judge's format."""
