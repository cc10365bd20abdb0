from sa_iqa.cli.models import merge as merge
