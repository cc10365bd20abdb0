from sa_iqa.cli import app

app(prog_name="sa-iqa")
