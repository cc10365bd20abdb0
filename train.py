"""The same as ``sa-iqa train``."""

import sys

from sa_iqa.cli import app

if __name__ == "__main__":
    app(["train", *sys.argv[1:]], prog_name="sa-iqa")
