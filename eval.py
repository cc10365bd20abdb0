"""The same as ``sa-iqa eval``."""

import sys

from sa_iqa.cli import app

if __name__ == "__main__":
    app(["eval", *sys.argv[1:]], prog_name="sa-iqa")
