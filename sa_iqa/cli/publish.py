from sa_iqa.cli.models import publish as publish
