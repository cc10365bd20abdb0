"""How far batch size, order and precision move a trained model's scores."""

from pathlib import Path

import torch
import typer

from sa_iqa import RewardModel
from sa_iqa.images.intake import find_images


def main(model: Path, folder: Path, images: int = 8, device: str = "cpu", prompt: str = "a photograph") -> None:
    """Score the first images in FOLDER together, and then one at a time in reverse."""
    paths = find_images([folder])[:images]

    def scores(dtype: str, batch_size: int, step: int) -> torch.Tensor:
        loaded = RewardModel.from_pretrained(model, device=device, dtype=dtype, batch_size=batch_size)
        return torch.stack(
            [values.flip(0) if step < 0 else values for values in loaded.score(paths[::step], prompts=prompt).values()]
        )

    together = {dtype: scores(dtype, len(paths), 1) for dtype in ("float32", "bfloat16")}
    for dtype, batched in together.items():
        print(
            f"{dtype}: batch size and order move a score by at most {(scores(dtype, 1, -1) - batched).abs().max():.1e}"
        )
    print(f"bfloat16 is at most {(together['bfloat16'] - together['float32']).abs().max():.1e} from float32")


if __name__ == "__main__":
    typer.run(main)
