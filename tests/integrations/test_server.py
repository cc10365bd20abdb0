import asyncio
import base64
import http.client
import io
import json
import pickle
import shutil
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import numpy as np
import pytest
import torch
from helpers import assert_same, mixed_pictures, picture
from scenes import Row, bars

from benchmarks.serving import serving
from sa_iqa import EditReward, InputError, ScaleReward
from sa_iqa.integrations import RewardClient, ServerError, client, refl

TOKEN = "s3cret"
HEADERS = {"Content-Type": "application/json", "Authorization": f"Bearer {TOKEN}"}


@pytest.fixture(scope="module")
def url(all_run):
    with serving(
        all_run / "model", "--token", TOKEN, "--max-body-mb", 1, "--max-queue", 8, "--device", "cpu"
    ) as server:
        yield server.url


def encoded(image, kind="PNG"):
    image.save(file := io.BytesIO(), kind)
    return base64.b64encode(file.getvalue()).decode()


def connect(url):
    return closing(http.client.HTTPConnection(url.removeprefix("http://"), timeout=60))


def post(url, body, headers=HEADERS):
    with connect(url) as connection:
        connection.request("POST", "/compute", body if isinstance(body, bytes) else json.dumps(body), headers)
        response = connection.getresponse()
        return response.status, json.loads(response.read()), response.headers


def begin(connection, length):
    connection.putrequest("POST", "/compute")
    for header in (HEADERS | {"Content-Length": length}).items():
        connection.putheader(*header)
    connection.endheaders()


GOOD = {"prompt": [""], "image": [encoded(picture(0))]}


def test_flow_factorys_call_gets_the_fused_reward(url, model):
    images = [encoded(picture(0)), "data:image/jpeg;base64," + encoded(picture(1), "JPEG")]
    rest = {"condition_images": None, "video": None, "condition_videos": None}

    status, answer, _ = post(url, {"prompt": ["", "a room"], "image": images} | rest)

    assert url.startswith("http://127.0.0.1:") and status == 200
    assert_same(answer["rewards"], model.reward([base64.b64decode(own.split(",")[-1]) for own in images]).tolist())
    for route in ("/health", "/docs", "/openapi.json"):
        with connect(url) as connection:
            connection.request("GET", route)
            assert connection.getresponse().status == 200


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"{", "not valid JSON"),
        (pickle.dumps(GOOD), ""),
        ({"prompt": [""]}, "image: Field required"),
        (GOOD | {"prompt": ["a", "b"]}, "1 images and 2 prompts"),
        (GOOD | {"image": [__file__]}, "never opened"),
        (GOOD | {"image": [GOOD["image"][0][:400]]}, "image[0]"),
    ],
    ids=["json", "pickle", "missing", "lengths", "path", "truncated"],
)
def test_a_bad_request_gets_a_400_that_names_the_cause(url, body, cause):
    status, answer, _ = post(url, body)

    assert status == 400 and cause in answer["error"]


def test_a_wrong_token_and_a_large_body_are_refused_before_the_body_is_read(url):
    assert post(url, GOOD, HEADERS | {"Authorization": "Bearer other"})[0] == 401
    with pytest.raises(ServerError, match="401"):
        RewardClient(url, token="other")([picture(0)])
    with connect(url) as connection:
        begin(connection, 2**30)
        assert connection.getresponse().status == 413


def test_a_full_queue_says_when_to_come_back_and_the_client_does(url):
    waiting = [connect(url).thing for _ in range(8)]
    for connection in waiting:
        begin(connection, 10)

    status, _, headers = next(own for own in (post(url, GOOD) for _ in range(100)) if own[0] != 200)

    assert (status, headers["Retry-After"]) == (429, "1")
    threading.Timer(0.3, lambda: [connection.close() for connection in waiting]).start()
    assert len(RewardClient(url, token=TOKEN)([picture(0)])[0]) == 1


def test_eight_clients_get_their_own_scores_and_a_large_batch_is_split(url, model):
    remote, noise = (
        RewardClient(url, token=TOKEN),
        np.random.default_rng(0).integers(0, 256, (9, 200, 200, 3), np.uint8),
    )
    batches = [[picture(10 * client + index) for index in range(3)] for client in range(7)] + [noise]

    with ThreadPoolExecutor(8) as pool:
        for batch, (rewards, info) in zip(batches, pool.map(remote, batches), strict=True):
            expected, parts = model(batch)
            assert_same((rewards, info["dimensions"]), (expected, parts["dimensions"]))


def test_gradients_cross_the_wire(url, model):
    pixels = (torch.randint(256, (2, 3, 40, 56), generator=torch.Generator().manual_seed(0)) / 255).requires_grad_()

    near, far = (
        torch.autograd.grad(refl(own)(pixels).sum(), pixels) for own in (model, RewardClient(url, token=TOKEN))
    )

    assert_same(near, far, 1e-6)
    assert near[0].abs().max() > 1e-5


def test_waiting_requests_share_a_pass_and_a_bad_one_fails_alone():
    passes, arrived = [], threading.Event()

    def score(samples):
        arrived.wait()
        passes.append(list(samples))
        if "bad" in samples:
            raise InputError("bad")
        return [sample.upper() for sample in samples]

    async def clients():
        worker = Worker(score, 8)
        asyncio.get_running_loop().call_later(0.1, arrived.set)
        return await asyncio.gather(*(worker.score([own]) for own in ("a", "b", "bad", "c")), return_exceptions=True)

    a, b, bad, c = asyncio.run(clients())

    assert (a, b, c, type(bad)) == (["A"], ["B"], ["C"], InputError)
    assert max(map(len, passes)) >= 3


def test_the_client_runs_alone_without_torch(url, model, tmp_path):
    shutil.copy(client.__file__, tmp_path / "reward_client.py")
    picture(0).save(tmp_path / "a.png")
    code = f"""
import sys
sys.modules.update(dict.fromkeys(["torch", "transformers", "sa_iqa"]))
from reward_client import RewardClient
print(RewardClient({url!r}, token={TOKEN!r})(["a.png"])[0][0])"""

    printed = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, capture_output=True, check=True).stdout

    assert float(printed) == pytest.approx(float(model.reward([picture(0)])), abs=1e-4)


def test_edits_are_served_and_sigterm_finishes_an_accepted_request(tiny_sam2):
    row = Row()
    edits, known = [row.painted(1), row.painted(2)], row.known | {"target": 1}
    with (
        serving("measured-edit", "--segmenter", tiny_sam2, "--device", "cpu") as server,
        connect(server.url) as connection,
    ):
        rewards, info = RewardClient(server.url)(edits, metadata=known)
        assert_same(rewards, EditReward(segmenter=tiny_sam2)(edits, metadata=known)[0])
        assert [result["verdict"] for result in info["results"]] == ["correct", "wrong_instance"]

        begin(connection, len(body := json.dumps({"prompt": [], "image": []}).encode()))
        RewardClient(server.url)([])
        server.process.terminate()
        time.sleep(0.5)
        connection.send(body)

        assert json.loads(connection.getresponse().read()) == {"rewards": []}
        assert server.process.wait(30) == 0
    with pytest.raises(ServerError, match="cannot be reached"):
        RewardClient(server.url, patience=0.2)(mixed_pictures())


def test_scale_is_served(tiny_sam2):
    image, boxes = bars(("cup", 100), ("laptop", 200))
    known = {"anchor": "cup", "target": "laptop", "lengths_cm": (10, 20), "boxes": boxes}

    with serving("measured-scale", "--segmenter", tiny_sam2, "--device", "cpu") as server:
        rewards, info = RewardClient(server.url)([image], metadata=known)

    expected, own = ScaleReward(segmenter=tiny_sam2)([image], metadata=known)
    assert_same(rewards, expected)
    assert info["results"] == json.loads(json.dumps(own["results"]))
