from sa_iqa.cli.output import show_result
from sa_iqa.cli.train import Arguments


def evaluate(arguments: Arguments = None) -> None:
    """Measure a model (model=DIR), the untrained backbone (no model=), or a file (predictions=FILE).

    Example: sa-iqa eval recipe=lighting_prompt4 data=demo model=runs/demo/model
    """
    from sa_iqa.settings.load import load_settings

    settings = load_settings(arguments or [])

    from sa_iqa.runs import evaluate as run

    if (result := run.evaluate(settings)).main:
        show_result(result)
