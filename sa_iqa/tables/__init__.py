"""Tables as people save them, read as rows that know their place, and the faults found in them."""
