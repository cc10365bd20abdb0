"""Judges at the address of a mock, and images whose score it is known to give."""

from PIL import Image

from sa_iqa import load_reward

KEY = "sk-the-users-own-key"
LIGHT = {"light": {"question": "How bright is it?"}}
SOON = {"retry-after-ms": "1"}


def grey(*levels):
    return [Image.new("RGB", (32, 32), (level,) * 3) for level in levels]


def described(url, **more):
    return {"kind": "judge", "url": url, "model": "large", "dimensions": LIGHT} | more


def judge(server, **more):
    return load_reward(described(server.url, **more))


def in_turn(*responses):
    """The last one is repeated."""
    waiting = list(responses)
    return lambda request: waiting.pop(0) if waiting[1:] else waiting[0]
