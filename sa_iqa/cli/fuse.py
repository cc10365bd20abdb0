from sa_iqa.cli.models import fuse as fuse
