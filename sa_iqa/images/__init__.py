"""Images: reading them as they are displayed, and altering them."""
