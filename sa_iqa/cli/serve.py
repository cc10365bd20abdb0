import ipaddress
from pathlib import Path
from typing import Annotated

import typer

from sa_iqa.cli.options import BatchSize, Device, Dimensions, Revision, Segmenter
from sa_iqa.errors import InputError, require_extra
from sa_iqa.settings.schema import SAM2


def serve(
    model: Annotated[str, typer.Argument(help="A model folder, a Hub id, measured-edit or measured-scale.")],
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes a free one.")] = 8000,
    host: Annotated[str, typer.Option(help="0.0.0.0 lets other machines in.")] = "127.0.0.1",
    token: Annotated[str | None, typer.Option(envvar="SA_IQA_TOKEN", help="Require this bearer token.")] = None,
    max_body_mb: Annotated[int, typer.Option(min=1, help="The largest request.")] = 128,
    max_queue: Annotated[int, typer.Option(min=1, help="Requests that may wait. More get 429.")] = 64,
    revision: Revision = None,
    dimension: Dimensions = None,
    device: Device = None,
    batch_size: BatchSize = 8,
    segmenter: Segmenter = SAM2,
    sizes: Annotated[Path | None, typer.Option(help="Scale: a table of objects' lengths.")] = None,
) -> None:
    """Serve a reward over HTTP, for a trainer in another process or environment."""
    require_extra("serve", "sa-iqa serve", "fastapi", "uvicorn")
    if token is not None and not (token and token.isascii() and token.isprintable() and token == token.strip()):
        raise InputError("--token must be printable ASCII, not empty, and with no spaces around it.")
    from sa_iqa.integrations.server import listening as run

    with run.bind(host, port) as listener:
        from sa_iqa.integrations.server.app import create_app
        from sa_iqa.rewards.any_reward import open_reward

        reward = open_reward(model, revision, dimension, device, batch_size, segmenter, sizes)
        address, port = listener.getsockname()[:2]
        if not token and not ipaddress.ip_address(address).is_loopback:
            typer.echo("Warning: anyone who can reach this machine can use the server. Set SA_IQA_TOKEN.", err=True)
        url = f"http://{f'[{address}]' if ':' in address else address}:{port}"
        listener.listen()
        typer.echo(f"Serving {', '.join(reward.dimensions)} at {url}. Its routes are at {url}/docs.")
        run.serve(create_app(reward, token, max_body_mb << 20, max_queue, batch_size), listener)
