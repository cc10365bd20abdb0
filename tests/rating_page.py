"""``sa-iqa rate`` in this process, asked as its page would ask it."""

import csv
import shlex
from pathlib import Path
from unittest.mock import patch

import numpy as np
from helpers import picture, run
from PIL import Image
from starlette.testclient import TestClient


class Page:
    def __init__(self, *arguments):
        with patch("sa_iqa.cli.rate.run_server") as server:
            self.printed = run("rate", "--no-learn", "--no-browser", "--rater", "ana", *arguments)
        lines = dict(line.split(":", 1) for line in self.printed.splitlines() if ":" in line)
        self.url, self.train = lines["Open"].strip(), shlex.split(lines["Train"])[1:]
        self.client = TestClient(server.call_args.args[0], self.url)
        self.dimensions = self.client.get("study").json()["dimensions"]

    def queue(self, rater="ana"):
        return self.client.get("queue", params={"rater": rater}).json()

    def status(self):
        return self.client.get("status").json()

    def post(self, item, answer, rater="ana", dimension=None, before=None):
        given = {"item": item["id"], "dimension": dimension or self.dimensions[0], "answer": answer, "before": before}
        return self.client.post("answer", json=given | {"rater": rater})

    def answer(self, judge, count=10**6, rater="ana"):
        """Answer the next items on every dimension with ``judge(names)``, or with one value. Return those items."""
        answered = []
        while len(answered) < count and (items := self.queue(rater)["items"]):
            answered.append(item := items[0])
            for name in self.dimensions:
                if name not in item["answers"]:
                    reply = self.post(item, judge(item["names"]) if callable(judge) else judge, rater, name)
                    assert reply.status_code == 200, reply.text
        return answered


def write_photos(count, folder="photos"):
    """The first digit of each name is the picture's brightness, from 1 to 5."""
    Path(folder).mkdir(parents=True, exist_ok=True)
    for index in range(count):
        picture(index, level=45 * (level := 1 + index % 5)).save(f"{folder}/{level}-{index:02d}.png")
    return folder


def write_edits(photos, results):
    """Write a table of edits, in which the first digit of a result's name is the brightness of its new ball."""
    lines = ["source,instruction,image"]
    for photo in range(photos):
        pixels = np.asarray(picture(photo, (12, 12))).repeat(8, 0).repeat(8, 1)
        Image.fromarray(pixels).save(f"source-{photo}.png")
        for level in (1 + (photo + 2 * each) % 5 for each in range(results)):
            pixels[30:60, 10:40] = 250, 50 * level, 0
            Image.fromarray(pixels).save(f"{level}-{photo}.png")
            lines.append(f"source-{photo}.png,Add a ball,{level}-{photo}.png")
    Path("edits.csv").write_text("\n".join(lines))
    return "edits.csv"


def brightness(names):
    return int(names[-1][0])


def brighter(names):
    first, second = (name[0] for name in names[-2:])
    return "a" if first > second else "b" if second > first else "tie"


def rows_of(table="ratings.csv"):
    with Path(table).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))
