import csv
import logging
import pickle
import socket
import subprocess
import sys
import threading
import time
from collections import Counter

import pytest
import transformers as hf
import yaml
from helpers import QUALITY, metrics_of, rated_rows, run, write_table
from judges import KEY, SOON, described, grey, judge
from PIL import Image

from benchmarks.mock_judge import Response, by_brightness, mock_judge, saying
from benchmarks.serving import serving_here
from sa_iqa import InputError, load_reward
from sa_iqa.integrations import RewardClient
from sa_iqa.sources import locate


def test_the_key_is_sent_and_reaches_nothing_else(tmp_path, caplog, monkeypatch):
    caplog.set_level(logging.DEBUG, "sa_iqa")
    table = write_table(tmp_path / "ratings.csv", rated_rows(tmp_path, 8))
    settings = [
        *QUALITY,
        table,
        f"model={tmp_path / 'judge.yaml'}",
        "evaluation.split=all",
        "evaluation.probe_images=1",
    ]

    with mock_judge() as server:
        (tmp_path / "judge.yaml").write_text(yaml.safe_dump(described(server.url)))
        printed = run("eval", *settings, f"output_dir={tmp_path / 'out'}")
        pickled = pickle.dumps(judge(server))
        monkeypatch.setenv("OPENAI_API_KEY", "sk-another")
        pickle.loads(pickled)(grey(7))
        monkeypatch.setenv("OPENAI_API_KEY", KEY)
        server.answer = lambda request: Response(
            {"error": {"message": f"Wrong {request.headers['authorization']}"}}, 401
        )
        with pytest.raises(InputError, match=r"refused the key.*Bearer \*\*\*") as raised:
            list(judge(server).stream([{"image": grey(8)[0]}]))

    assert [each.headers["authorization"] for each in server.requests[-3:-1]] == [f"Bearer {KEY}", "Bearer sk-another"]
    files = [file.read_bytes() for file in tmp_path.rglob("*") if file.is_file()]
    assert not any(KEY.encode() in data for data in (*files, pickled, (printed + caplog.text).encode()))
    assert raised.value.__context__ is None
    figures = metrics_of(tmp_path / "out")["quality"]
    assert figures["srcc"] > 0.95 and figures["probes"] and figures["usage"]["requests"] == len(server.requests) - 2


def test_compare_says_when_a_judges_time_is_that_of_its_cache(tmp_path):
    settings = [write_table(tmp_path / "ratings.csv", rated_rows(tmp_path, 4)), *QUALITY]

    with mock_judge() as server:
        (tmp_path / "judge.yaml").write_text(yaml.safe_dump(described(server.url)))
        first, again = (run("compare", tmp_path / "judge.yaml", *settings) for _ in range(2))

    assert "in its cache" not in first and "in its cache" in again


def test_a_served_mix_reports_its_judges_tokens():
    with mock_judge() as server:
        reward = load_reward({"kind": "mix", "parts": {"large": {"reward": described(server.url)}}})
        with serving_here(reward) as url:
            rewards, info = RewardClient(url)(grey(51, 102))

    assert rewards == pytest.approx([0.2, 0.4]) and info["usage"]["prompt_tokens"] == 200


@pytest.mark.slow
def test_through_faults_and_a_kill_every_image_is_scored_or_named_and_no_answer_is_paid_for_twice(tmp_path):
    levels, refused, concurrency = range(5, 245, 3), 98, 4
    faults = [
        Response({}, 429, SOON),
        Response({}, 500, SOON),
        saying("3", {"3": 1})._replace(cut=True),
        saying("The light is", {"The": 1}, finish="length"),
        saying(None, refusal="I cannot help with that."),
    ]
    paid, calls, lock = Counter(), [], threading.Lock()
    held, killed = threading.Event(), threading.Event()

    def answer(request):
        with lock:
            calls.append(level := request.brightness)
            if sum(paid.values()) < len(levels) // 2 or killed.is_set():
                if level == refused or (len(calls) % 5 == 0 and calls.count(level) < 3):
                    return faults[-1 if level == refused else len(calls) // 5 % 5]
                paid[level] += 1
                return by_brightness(request)
        held.set()  # These are under way at the kill, and are never answered.
        killed.wait(60)
        return faults[0]

    (tmp_path / "images").mkdir()
    for level, image in zip(levels, grey(*levels), strict=True):
        image.save(tmp_path / "images" / f"{level:03}.png")
    arguments = ["score", tmp_path / "judge.yaml", tmp_path / "images", "--output", tmp_path / "scores.csv"]
    with mock_judge(answer) as server:
        (tmp_path / "judge.yaml").write_text(yaml.safe_dump(described(server.url, concurrency=concurrency)))
        with subprocess.Popen([sys.executable, "-m", "sa_iqa", *arguments]) as process:
            stalled, deadline = held.wait(300), time.monotonic() + 50
            # An answer that is still on its way to the cache would be lost, and rightly asked for again.
            while len(list(tmp_path.glob("cache/answers/*/*.json"))) < paid.total() and time.monotonic() < deadline:
                time.sleep(0.05)
            process.kill()
        killed.set()
        printed = run(*arguments, status=1)

    with (tmp_path / "scores.csv").open() as file:
        rows = dict(zip(levels, csv.DictReader(file), strict=True))
    assert stalled and "named no level" in rows.pop(refused)["error"] and f"{len(levels) // 2} cached" in printed
    assert [float(row["light"]) for row in rows.values()] == pytest.approx([1 + 4 * level / 255 for level in rows])
    assert paid == dict.fromkeys(rows, 1) and len(calls) > 1.2 * len(levels)


@pytest.mark.real_model
def test_a_real_server_that_gives_no_log_probabilities_answers_a_question(tmp_path):
    name, folder = "HuggingFaceTB/SmolVLM-256M-Instruct", tmp_path / "unsplit"
    processor = hf.AutoProcessor.from_pretrained(snapshot := locate(name))
    processor.image_processor.do_image_splitting = False  # Otherwise an image is over a thousand tokens.
    processor.save_pretrained(folder)
    for file in ("config.json", "generation_config.json", "model.safetensors"):
        (folder / file).symlink_to(snapshot / file)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [sys.executable, "-m", "transformers.cli.transformers", "serve", folder, "--host", "127.0.0.1"]
    dimensions = {"red": {"question": "Is this picture red?", "words": ["No", "Yes"]}}
    settings = described(f"http://127.0.0.1:{port}/v1", model=str(folder), dimensions=dimensions, concurrency=1)

    with subprocess.Popen([*command, "--port", str(port), "--device", "cpu", "--dtype", "float32"]) as process:
        try:
            while process.poll() is None and not is_listening(port):
                time.sleep(0.5)
            rewards, info = load_reward(settings)([Image.new("RGB", (64, 64), colour) for colour in ("red", "blue")])
        finally:
            process.kill()

    assert rewards.tolist() == [1, 0] and info["usage"]["requests"] == 2 and info["usage"]["prompt_tokens"] > 100


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
