"""The server against scoring in process, under a stream with bad requests in it, and across a kill."""

import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import psutil
import typer

from benchmarks.serving import serving
from benchmarks.workload import BACKBONE, small_image, write_images, write_model, write_tiny_model
from sa_iqa import RewardModel
from sa_iqa.integrations import RewardClient, ServerError

CLIENTS = 8


def main(images: int = 32, requests: int = 2000, backbone: str = BACKBONE, image_size: int = 256) -> None:
    with TemporaryDirectory() as temporary, ThreadPoolExecutor(CLIENTS) as pool:
        folder = Path(temporary)
        model = write_model(folder / "real", [f"backbone.name={backbone}", f"backbone.image_size={image_size}"])
        _throughput(model, write_images(folder, images), pool)
        _endurance(write_tiny_model(folder), requests, pool)


def _throughput(folder: Path, paths: list[Path], pool: ThreadPoolExecutor) -> None:
    """Each request holds one image, which is the server's hardest case."""
    model = RewardModel.from_pretrained(folder)
    with serving(folder) as server:
        client = RewardClient(server.url)
        model(paths[:1]), client(paths[:1])
        start = time.perf_counter()
        expected, middle = model(paths)[0], time.perf_counter()
        served, end = np.concatenate([rewards for rewards, _ in pool.map(client, paths)]), time.perf_counter()
    print(f"{CLIENTS} clients: {(middle - start) / (end - middle):.0%} of the in-process images a second")
    print(f"the rewards differ by at most {abs(served - expected).max():.1e}")


def _endurance(folder: Path, requests: int, pool: ThreadPoolExecutor) -> None:
    expected = RewardModel.from_pretrained(folder).reward(map(small_image, range(requests)))

    def is_right(index: int) -> bool:
        bad = index % 10 == 9
        try:
            (reward,), _ = client([b"no image" if bad else small_image(index)])
        except ServerError as error:
            return bad and error.status == 400
        return not bad and abs(reward - float(expected[index])) < 1e-5

    with serving(folder, log=subprocess.DEVNULL) as server:
        client, memory, right = RewardClient(server.url), [], 0
        for part in np.array_split(range(requests), 4):
            right += sum(pool.map(is_right, part.tolist()))
            memory.append(f"{psutil.Process(server.process.pid).memory_info().rss / 1e6:.0f}")
        print(f"{right} of {requests} requests rightly answered; MB after each quarter: {', '.join(memory)}")
        calls = [pool.submit(is_right, index) for index in range(requests // 4)]
        calls[0].result()
    with serving(folder, port=int(server.url.rpartition(":")[2]), log=subprocess.DEVNULL):
        print(f"killed and restarted: {sum(call.result() for call in calls)} of {len(calls)} rightly answered")


if __name__ == "__main__":
    typer.run(main)
