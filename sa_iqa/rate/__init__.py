"""``sa-iqa rate``: a local page that writes a table of ratings. It needs the ``serve`` extra.

The server runs no model. ``learning`` and ``saving`` do, each in a process of its own.
"""
