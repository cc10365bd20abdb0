import base64
import http.client
import io
import json
import pickle
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager

import numpy as np
import pytest
import requests
import torch
from helpers import assert_same, mixed_pictures, picture
from PIL import ExifTags, Image
from scenes import Row, bars

from benchmarks.serving import serving, serving_here
from sa_iqa import EditReward, ScaleReward
from sa_iqa.images.intake import read_image
from sa_iqa.integrations import RewardClient, ServerError, client, refl, trainers
from sa_iqa.integrations.server import guard
from sa_iqa.rewards.base import Result, Reward
from sa_iqa.rewards.sample import Sample

TOKEN = "s3cret"
HEADERS = {"Content-Type": "application/json", "Authorization": f"Bearer {TOKEN}"}


@pytest.fixture(scope="module")
def url(model):
    with serving_here(model, token=TOKEN, max_body=2**20, max_queue=8) as address:
        yield address


class Held(Reward):
    """It judges nothing until it is let go, and records its passes."""

    task, schema = "held", Sample

    def __init__(self):
        super().__init__()
        self.passes, self.busy, self.go = [], threading.Event(), threading.Event()

    def _prepare(self, sample, memo):
        return sample.read().width

    def _judge(self, batch):
        self.busy.set()
        assert self.go.wait(30)
        self.passes.append(batch)
        if 13 in batch:
            raise RuntimeError("out of memory")
        return [Result(width / 100, {}, {}) for width in batch]


@contextmanager
def busy_server(**limits):
    """Yield a server that is at work on one request, its reward, and threads for more clients."""
    with serving_here(reward := Held(), **limits) as address, ThreadPoolExecutor(16) as pool:
        pool.submit(post, address, wide(1))
        assert reward.busy.wait(30)
        try:
            yield address, reward, pool
        finally:
            reward.go.set()


def wide(*widths):
    return {"prompt": [""] * len(widths), "image": [encoded(Image.new("L", (width, 1))) for width in widths]}


def settle(url):
    """Give the server the turns that it needs to see what was sent before."""
    for _ in range(30):
        requests.get(f"{url}/health", timeout=30)


def encoded(image, kind="PNG"):
    image.save(file := io.BytesIO(), kind)
    return base64.b64encode(file.getvalue()).decode()


def connect(url):
    return closing(http.client.HTTPConnection(url.removeprefix("http://"), timeout=60))


def post(url, body, headers=HEADERS, route="/compute"):
    with connect(url) as connection:
        connection.request("POST", route, body if isinstance(body, bytes) else json.dumps(body), headers)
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
        (GOOD | {"weights": {"lighting": 1}}, "weights: Extra inputs"),
        (GOOD | {"metadata": [{}]}, "metadata: Extra inputs"),
        (GOOD | {"prompt": ["a" * 20_001]}, "at most 20000"),
    ],
    ids=["json", "pickle", "missing", "lengths", "path", "truncated", "weights", "metadata", "long"],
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


@pytest.mark.parametrize(("user", "status"), [(f":{TOKEN}", 200), (f"me:{TOKEN}", 200), (":other", 401)])
def test_a_token_can_travel_in_the_url_as_flow_factory_sends_it(url, user, status):
    assert requests.post(f"{url.replace('//', f'//{user}@')}/compute", json=GOOD, timeout=60).status_code == status


def test_the_client_takes_a_token_from_the_url_and_never_shows_it(url):
    assert len(RewardClient(url.replace("//", f"//:{TOKEN}@"))([picture(0)])[0]) == 1
    with pytest.raises(ServerError, match="401") as error:
        RewardClient(url.replace("//", "//:hidden@"))([picture(0)])
    assert "hidden" not in str(error.value)


def test_a_full_queue_makes_flow_factory_wait_and_tells_the_client_when_to_come_back():
    with busy_server(max_queue=1) as (url, reward, pool):
        waiting = [pool.submit(post, url, wide(width)) for width in range(20, 26)]
        patient = pool.submit(RewardClient(url), [Image.new("L", (50, 1))])

        status, _, headers = post(url, {"samples": []}, route="/score")
        settle(url)
        reward.go.set()

        assert (status, headers["Retry-After"]) == (429, "1")
        assert [own.result()[1]["rewards"][0] for own in waiting] == pytest.approx(np.arange(20, 26) / 100)
        assert patient.result()[0] == pytest.approx([0.5])


def test_stalled_uploads_take_no_ones_place_and_time_out(url, monkeypatch):
    monkeypatch.setattr(guard, "_STALL_SECONDS", 2)
    with ExitStack() as stack:
        stalled = [stack.enter_context(connect(url)) for _ in range(12)]
        for connection in stalled:
            begin(connection, 2**20)
            connection.send(b" " * (2**20 - 1))

        assert post(url, {"samples": [{"image": GOOD["image"][0]}]}, route="/score")[0] == 200
        assert {connection.getresponse().status for connection in stalled} == {408}


@pytest.mark.parametrize("max_queue", [2, 64])
def test_abandoned_requests_are_not_computed(max_queue):
    with busy_server(max_queue=max_queue) as (url, reward, _):
        with ExitStack() as stack:
            for _ in range(12):
                stack.enter_context(connect(url)).request("POST", "/compute", json.dumps(wide(7, 7)), HEADERS)
            settle(url)
        settle(url)
        reward.go.set()

        assert post(url, wide(50))[1] == {"rewards": [0.5]}
        assert reward.passes == [[1], [50]]


def test_a_request_that_is_abandoned_midway_stops():
    with serving_here(reward := Held()) as url:
        with connect(url) as connection:
            connection.request("POST", "/compute", json.dumps(wide(*[7] * 200)), HEADERS)
            assert reward.busy.wait(30)
        settle(url)
        reward.go.set()

        assert post(url, wide(50))[0] == 200
        assert reward.passes == [[7] * 8, [50]]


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


@pytest.mark.parametrize(
    "shape", [(3, 5, 7), (5, 7, 3), (1, 5, 7), (5, 7, 1), (3, 5, 3), (1, 3, 5, 7), (4, 5, 7), (5, 7)]
)
@pytest.mark.parametrize(("low", "high"), [(0, 1), (-0.2, 1.2), (-1, 1), (0, 255), (0, float("nan"))])
def test_the_client_reads_an_array_as_a_reward_in_process_does(shape, low, high):
    def outcome(read, array):
        try:
            return np.asarray(read(array).convert("RGB")).tolist()
        except ValueError as error:
            return str(error).partition(". Decode")[0].removesuffix(".")

    values = low + (high - low) * torch.rand(shape, generator=torch.Generator().manual_seed(0))
    for array in (values, values.bfloat16(), values.double().numpy(), values.half().numpy(), values.byte().numpy()):
        assert outcome(client._picture, array) == outcome(read_image, array)


def test_gradients_reach_channels_last_pixels_but_not_clamped_ones(url, model):
    pixels = torch.rand(2, 24, 32, 3, generator=torch.Generator().manual_seed(0)).mul(255).round().div(255)
    pixels[0, 0, 0] = 1.1
    slopes = [
        torch.autograd.grad(reward.differentiable(pixels.requires_grad_())[0].sum(), pixels)[0]
        for reward in (RewardClient(url, token=TOKEN).to("cpu"), model)
    ]

    assert_same(*slopes, 1e-5)
    assert slopes[0].any() and not slopes[0][0, 0, 0].any()


def test_the_client_and_the_adapters_define_different_names_since_they_are_served_as_one_file():
    first, second = (
        {key: own for key, own in vars(module).items() if "__" not in key} for module in (client, trainers)
    )

    assert [key for key in first.keys() & second.keys() if first[key] is not second[key]] == []


def test_the_gradient_of_a_long_thin_image_is_whole(url):
    body = {"samples": [{"image": encoded(Image.new("L", (40_000, 4), 128))}]}

    status, answer, _ = post(url, body, route="/gradient")

    assert status == 200 and len(base64.b64decode(answer["gradients"][0], validate=True)) == 40_000 * 4 * 3 * 4
    assert post(url, {"samples": []}, route="/gradient")[1]["gradients"] == []


def test_waiting_requests_share_a_pass_and_a_bad_or_failing_one_fails_alone():
    with busy_server() as (url, reward, pool):
        bodies = [wide(20), wide(30) | {"prompt": ["", ""], "image": [*wide(30)["image"], "AAAA"]}, wide(13), wide(40)]
        calls = [pool.submit(post, url, body) for body in bodies]
        settle(url)
        reward.go.set()

        statuses, answers, _ = zip(*(call.result() for call in calls), strict=True)

    assert statuses == (200, 400, 500, 200) and "image[1]" in answers[1]["error"]
    assert answers[0]["rewards"] + answers[3]["rewards"] == pytest.approx([0.2, 0.4])
    assert max(map(len, reward.passes)) == 4


@pytest.mark.parametrize("mode", ["RGB", "CMYK"])
def test_a_turned_pil_image_scores_as_it_does_in_process(url, model, mode):
    (exif := Image.Exif())[ExifTags.Base.Orientation] = 6
    picture(0, (80, 40)).convert(mode).save(file := io.BytesIO(), "JPEG", exif=exif)

    assert_same(RewardClient(url, token=TOKEN)([Image.open(file)])[0], model([file.getvalue()])[0], 1e-6)


def test_masks_cross_the_wire_in_any_form_and_no_text_is_opened_as_a_path(tmp_path):
    row, reward = Row(), EditReward("measured-edit", segmenter=tmp_path)
    logits = torch.tensor(np.stack(row.masks))[:, None] * 20.0 - 10
    white = [np.dstack([np.full((*mask.shape, 3), 255), mask * 255]).astype(np.uint8) for mask in row.masks]
    expected = reward([row.painted(2)], metadata=row.known | {"target": 1})[0]
    row.source.save(path := tmp_path / "source.png")

    with serving_here(reward) as url:
        for masks in (logits, white):
            metadata = row.known | {"target": 1, "masks": masks}
            assert_same(RewardClient(url)([row.painted(2)], metadata=metadata)[0], expected)
        for metadata in ({"source": str(path)}, {"source": encoded(row.source), "masks": [str(path)]}):
            body = {"samples": [{"image": encoded(row.source), "metadata": metadata | {"target": 0}}]}
            status, answer, _ = post(url, body, route="/score")
            assert status == 400 and "never opened" in answer["error"]


@pytest.mark.slow
def test_the_client_runs_alone_without_torch(url, model, tmp_path):
    with connect(url) as connection:
        connection.request("GET", "/sa_iqa_client.py")
        (tmp_path / "sa_iqa_client.py").write_bytes(connection.getresponse().read())
    picture(0).save(tmp_path / "a.png")
    code = f"""
import sys
sys.modules.update(dict.fromkeys(["torch", "transformers", "sa_iqa"]))
from sa_iqa_client import RewardClient, flow_grpo
print(flow_grpo(RewardClient({url!r}, token={TOKEN!r}))("cpu")(["a.png"], None, None)[0][0])"""

    printed = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, capture_output=True, check=True).stdout

    assert float(printed) == pytest.approx(float(model.reward([picture(0)])), abs=1e-4)


@pytest.mark.slow
def test_edits_are_served_and_sigterm_finishes_an_accepted_request(tiny_sam2):
    row = Row()
    edits, known = [row.painted(1), row.painted(2)], row.known | {"target": 1}
    with (
        serving("measured-edit", "--segmenter", tiny_sam2, "--device", "cpu") as server,
        connect(server.url) as connection,
    ):
        rewards, info = RewardClient(server.url)(edits, metadata=known)
        assert_same(rewards, EditReward("measured-edit", segmenter=tiny_sam2)(edits, metadata=known)[0])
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

    with serving_here(ScaleReward.from_pretrained("measured-scale", segmenter=tiny_sam2)) as url:
        rewards, info = RewardClient(url)([image], metadata=known)

    expected, own = ScaleReward.from_pretrained("measured-scale", segmenter=tiny_sam2)([image], metadata=known)
    assert_same(rewards, expected)
    assert info["results"] == json.loads(json.dumps(own["results"]))
