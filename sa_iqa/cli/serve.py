import ipaddress
from typing import Annotated

import typer

from sa_iqa.cli.listening import bind, run_server
from sa_iqa.cli.options import Base, BatchSize, Device, Dimensions, Revision, Segmenter, Sizes
from sa_iqa.errors import InputError, require_extra


def serve(
    model: Annotated[str, typer.Argument(help="A model folder, a Hub id, a built-in name or a YAML file.")],
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes a free one.")] = 8000,
    host: Annotated[str, typer.Option(help="0.0.0.0 lets other machines in.")] = "127.0.0.1",
    token: Annotated[str | None, typer.Option(envvar="SA_IQA_TOKEN", help="Require this token.")] = None,
    max_body_mb: Annotated[int, typer.Option(min=1, help="The largest request.")] = 128,
    max_queue: Annotated[int, typer.Option(min=1, help="Requests that are worked on at once.")] = 64,
    revision: Revision = None,
    dimension: Dimensions = None,
    device: Device = None,
    batch_size: BatchSize = None,
    base: Base = None,
    segmenter: Segmenter = None,
    sizes: Sizes = None,
) -> None:
    """Serve a reward over HTTP, for a trainer in another process or environment."""
    require_extra("serve", "sa-iqa serve", "fastapi", "uvicorn")
    if token is not None and not (token and token.isascii() and token.isprintable() and token == token.strip()):
        raise InputError("--token must be printable ASCII, not empty, and with no spaces around it.")
    with bind(host, port) as listener:
        from sa_iqa.integrations.server.app import CLIENT_FILE, create_app
        from sa_iqa.rewards.loading import load_reward

        reward = load_reward(
            model,
            revision=revision,
            dimensions=dimension,
            base=base,
            device=device,
            batch_size=batch_size,
            segmenter=segmenter,
            sizes=sizes,
        )
        address, port = listener.getsockname()[:2]
        if not token and not ipaddress.ip_address(address).is_loopback:
            typer.echo("Warning: anyone who can reach this machine can use the server. Set SA_IQA_TOKEN.", err=True)
        url = f"http://{f'[{address}]' if ':' in address else address}:{port}"
        listener.listen()
        typer.echo(f"Serving {', '.join(reward.dimensions)} at {url}. Its routes are at {url}/docs.")
        typer.echo(f"To get its client, in the trainer's folder: curl -fO {url}/{CLIENT_FILE}", err=True)
        run_server(create_app(reward, token, max_body_mb << 20, max_queue, reward.batch_size), listener)
