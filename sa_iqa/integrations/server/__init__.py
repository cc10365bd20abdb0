"""``sa-iqa serve``: one reward behind HTTP. It needs the ``serve`` extra."""
