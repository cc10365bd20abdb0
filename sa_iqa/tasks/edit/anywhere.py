"""Measuring an edit that has no target: by its clusters of changed pixels, and by the things that its orders name."""

import math
from collections.abc import Mapping
from dataclasses import replace

import cv2
import numpy as np

from sa_iqa.images.boxes import Box
from sa_iqa.tasks.edit import directions
from sa_iqa.tasks.edit.colours import showing
from sa_iqa.tasks.edit.instructions import Instruction
from sa_iqa.tasks.edit.measurement import CHANGED, SPILLED, UNCHANGED, WRONG_INSTANCE, Measurement, inner, saturating
from sa_iqa.tasks.edit.orders import ADD, ALTER, PART, RECOLOUR, REMOVE, REPLACE, TONES, WHOLE, ZOOM_IN, Order
from sa_iqa.tasks.edit.scene import Edit

_VISIBLE_SHARE, _STRAY, _MOST_OF_IT = 0.0003, 0.2, 0.85
"""The shares of the image over which a change comes to count and stray changes cost, and from which an instruction
about a part has redrawn the whole."""
_ENOUGH = {REMOVE: 0.6, REPLACE: 0.5, RECOLOUR: 0.4, ALTER: 0.005}
"""The share of a thing that each action changes in full. A blue bus keeps its windows, and eyes are small."""
_UNTOUCHED = 0.1
"""What is left of ``done`` where the named thing was not touched, since the detector may have missed the right one."""
_MAIN, _COUNTED = 0.4, 0.12
"""The shares of the heaviest cluster from which another is part of the main change, and counts as a thing."""
_MISCOUNTED, _ONE_TOO_MANY = 0.25, 0.78
"""The least that is left of ``done`` where a number seems wrong, and of ``kept`` where several changed for one."""
_OF_A_PATCH, _NEAR, _FAR = 0.25, 0.05, 0.11
"""The share of a heatmap's patch that counts as all of it, and the falls from its peak over which a place is lost."""
_ELSEWHERE = 0.3
"""What is left of ``done`` away from a heatmap's peak, which is less sure than a detection."""
_REACHES = 25
"""Changed pixels are one cluster if this many of their gaps fit along the picture."""
_SMALLER, _MUTED = 0.04, 0.2
"""The share of a change that one of its orders may be, and what a thing's pixel counts without the asked colour."""
_DISPLACED = 0.03
"""The share of a relit or reframed picture over which moved outlines cost a factor of e."""


class _Clusters:
    """Changed pixels that lie within ``reach`` of each other. The heaviest comes first."""

    def __init__(self, weights: np.ndarray, reach: int) -> None:
        count, labels = cv2.connectedComponents(cv2.dilate((weights > 0).astype(np.uint8), np.ones((reach, reach))))
        mass = np.bincount(labels.ravel(), weights.ravel(), count)
        order = np.argsort(-mass, kind="stable")
        self.weights, self.ranks = weights, np.argsort(order)[np.asarray(labels)]
        self.mass = mass[order][: np.count_nonzero(mass)]

    def heavy(self, share: float) -> int:
        return int((self.mass >= share * self.mass[0]).sum())

    def box(self, first: int, last: int) -> Box:
        own = self.weights * (self.ranks >= first) * (self.ranks < last)
        (left, right), (top, bottom) = (np.searchsorted(own.sum(i).cumsum() / own.sum(), [0.01, 0.99]) for i in (0, 1))
        return Box(int(left), int(top), int(right) + 1, int(bottom) + 1)


def measure_anywhere(edit: Edit, instruction: Instruction) -> Measurement:
    """The heaviest clusters are taken for the orders, and the others for strays."""
    size, orders = edit.scene.comparer.size, instruction.seen
    weights = np.sqrt(edit.change.strength.clip(0)) * inner(size).filled(size)
    changed = weights > 0
    if _only_at_the_edge(changed):
        return Measurement(UNCHANGED, 0.0, 1.0, 0.0, 0.0, inner(size))
    share = float(changed.mean())
    done = 1 - math.exp(-share / _VISIBLE_SHARE)
    if instruction.scope == WHOLE:
        return Measurement(CHANGED, done, 1.0, share, 0.0, inner(size))
    clusters, kept = _Clusters(weights, max(size) // _REACHES), _left_alone(edit, instruction, changed)
    main = clusters.heavy(_MAIN)
    # The learned judge tells one order's colour better than its pixels do, which an editor often mutes.
    coloured = [order for order in orders if order.colour and len(orders) > 1]
    made = dict.fromkeys(orders, changed)
    made |= {order: changed * showing(order.colour, edit.change.aligned) for order in coloured}
    done *= math.prod(_there(edit.heatmaps[order], made[order]) for order in orders if order in edit.heatmaps)
    for order in coloured:
        if not _named(edit, order):
            done *= float(np.interp(made[order].sum() / changed.sum(), (0, _SMALLER), (_UNTOUCHED, 1)))
    if instruction.scope != PART:
        return Measurement(CHANGED, done, kept, share, 0.0, clusters.box(0, main))
    places = max(1, sum(order.number or 1 for order in orders))
    own = clusters.ranks < places
    one_change = places == 1 or (len(orders) == 1 and orders[0].action != ADD)
    region, second = clusters.box(0, main if one_change else 1), None
    if len(orders) > 1:
        second = clusters.box(1, len(orders)) if len(clusters.mass) > 1 else region
        region, second = _own_boxes(edit, made, weights) or (region, second)
    if len(orders) == 1 and (side := orders[0].side):
        across = region.centre[0] / size[0]
        if not _named(edit, orders[0]) and (across > 0.65 if side == "left" else across < 0.35):
            return Measurement(WRONG_INSTANCE, 0.0, 1.0, 0.0, share, region)
    for order in orders:
        if order.action in _ENOUGH and (named := _named(edit, order)):
            covered, spared = _covered(edit, order, named, np.maximum(made[order], _MUTED * changed))
            done, kept = done * (_UNTOUCHED + (1 - _UNTOUCHED) * covered), kept * spared
            own = own | edit.scene.masks[named].any(0)
    if all(order.action == ADD and order.number for order in orders) and places > len(orders) > 0:
        done *= _counted(edit, weights, places, [order.new for order in orders if order.new])
    stray, several = float((changed & ~own).mean()), any(order.number is None for order in orders)
    kept *= math.exp(-stray / (_STRAY * (1 + 4 * several))) * (1 - 0.7 * share**4)
    verdict = SPILLED if share >= _MOST_OF_IT else CHANGED
    return Measurement(verdict, done, kept, share - stray, stray, region, second=second)


def _own_boxes(edit: Edit, made: Mapping[Order, np.ndarray], weights: np.ndarray) -> list[Box]:
    """Two changes that touch are one cluster. Their things or colours may part them, the heavier first."""
    if len(made) != 2 or not all(order.colour or _named(edit, order) for order in made):
        return []
    parts = []
    for order, pixels in made.items():
        own = weights * pixels
        if named := _named(edit, order):
            own = own * edit.scene.masks[named].any(0)
        parts.append(_Clusters(own, max(own.shape) // _REACHES))
    if not all(len(part.mass) for part in parts):
        return []
    return [part.box(0, 1) for part in sorted(parts, key=lambda part: -part.mass[0])]


def _only_at_the_edge(changed: np.ndarray) -> bool:
    """A watermark is blurred inwards too."""
    size = changed.shape[1], changed.shape[0]
    return not (changed & inner(size).grown(0, -4).filled(size)).any()


def _counted(edit: Edit, weights: np.ndarray, asked: int, names: list[str]) -> float:
    """Things that touch are one cluster, and a detector overlooks some things. Whichever count is nearer holds."""

    def nearness(found: int) -> float:
        return (min(found, asked) / max(found, asked)) ** 2

    apart = nearness(_Clusters(weights, max(3, max(weights.shape) // 80)).heavy(_COUNTED))
    if apart == 1:
        return 1.0
    return max(_MISCOUNTED, apart, nearness(edit.count_new(edit.change.aligned, weights > 0, names)))


def _named(edit: Edit, order: Order) -> list[int]:
    """The instances that an order may mean. Of those on the other side than it names, none."""
    found, boxes = list(edit.named.get(order.name, ())), edit.scene.boxes
    if order.side and order.number == 1 and found:
        outermost = (min if order.side == "left" else max)(found, key=lambda index: boxes[index].centre[0])
        on_the_left = [index for index in found if boxes[index].centre[0] < edit.scene.comparer.size[0] / 2]
        return [index for index in found if index == outermost or (index in on_the_left) == (order.side == "left")]
    return found


def _covered(edit: Edit, order: Order, named: list[int], changed: np.ndarray) -> tuple[float, float]:
    """Return how much of the things that it names was done, and what changing more of them leaves of ``kept``."""
    masks = edit.scene.masks[named]
    areas = masks.sum((1, 2))
    finished = ((masks * changed).sum((1, 2)) / areas / _ENOUGH[order.action]).clip(max=1)
    if order.number is None:
        return float(np.average(finished, weights=np.sqrt(areas))), 1.0
    best = np.sort(finished)[::-1]
    spared = 1.0 if order.action == ALTER else math.prod(1 - 0.4 * float(each) ** 4 for each in best[order.number :])
    if order.number == 1:  # It may be a plural that was misread. Scripts without capitals, such as Chinese, mark none.
        spared = max(spared, 1 if order.name.lower() == order.name.upper() else _ONE_TOO_MANY)
    return float(best[: order.number].mean()), spared


def _there(heatmap: np.ndarray, pixels: np.ndarray) -> float:
    """Return a factor for whether these pixels come near a heatmap's peak. It is too coarse to say how much of a thing
    they cover, and often peaks on what holds a thin one."""
    shares = cv2.resize(pixels.astype(np.float32), heatmap.shape, interpolation=cv2.INTER_AREA)
    near = cv2.dilate((shares >= min(_OF_A_PATCH, shares.max())).astype(np.uint8), np.ones((3, 3))) > 0
    return float(np.interp(-heatmap[near].max(), (_NEAR, _FAR), (1, _ELSEWHERE)))


def _left_alone(edit: Edit, instruction: Instruction, changed: np.ndarray) -> float:
    """A thing that must stay may be partly hidden by a new one."""
    ordered = {index for order in instruction.orders for index in _named(edit, order)}
    staying = {index for order in instruction.stays for index in _named(edit, order)} - ordered
    return math.prod(1 - 0.8 * min(1, float(changed[edit.scene.masks[index]].mean()) / 0.7) ** 2 for index in staying)


def measure_directed(edit: Edit, instruction: Instruction) -> Measurement:
    """Light and framing are measured. Any other order beside them is measured by the outlines that it changed."""
    source, size, change = edit.scene.comparer.pixels, edit.scene.comparer.size, edit.change
    inside = inner(size).filled(size) & change.covered
    done = edit.reframed.done if edit.reframed else 1.0
    for order in instruction.directed:
        named = edit.scene.masks[_named(edit, order)]
        if order.action in TONES:
            done *= directions.moved(
                order.action, source, change.aligned, _where(edit, order, named.sum(0) > 0, inside)
            )
        elif order.action == ZOOM_IN and edit.reframed and edit.reframed.shown:
            shown = edit.reframed.shown.resized(edit.source.size, size).filled(size)
            if len(named):
                done *= _UNTOUCHED + (1 - _UNTOUCHED) * max(saturating(shown[mask].mean() ** 2 / 3) for mask in named)
            elif order in edit.heatmaps:
                done *= _there(edit.heatmaps[order], shown)
    kept = math.exp(-directions.burnt_out(source, change.aligned) / _STRAY)
    displaced = directions.displaced(source, change.aligned) & inside
    if instruction.seen:
        relit = any(order.action in TONES and order.scope == WHOLE for order in instruction.orders)
        if relit and all(order.scope == PART for order in instruction.seen):
            near = cv2.morphologyEx(displaced.astype(np.uint8), cv2.MORPH_CLOSE, np.ones((max(size) // 12,) * 2))
            edit = edit._replace(change=replace(change, strength=change.strength * near))
        rest = measure_anywhere(edit, instruction._replace(orders=tuple(instruction.seen)))
        return replace(rest, done=done * rest.done, kept=kept * rest.kept)
    kept *= math.exp(-(stray := float(displaced.mean())) / _DISPLACED)
    if done < 0.05 and change.drift < 3 and _only_at_the_edge(change.changed):
        return Measurement(UNCHANGED, 0.0, 1.0, 0.0, 0.0, inner(size))
    return Measurement(CHANGED, done, kept, 1 - stray, stray, inner(size))


def _where(edit: Edit, order: Order, named: np.ndarray, inside: np.ndarray) -> np.ndarray:
    """Return the pixels whose tone an order is about: all, the named thing's, or else those that changed most."""
    if order.scope == WHOLE or (named & inside).any():
        return inside if order.scope == WHOLE else named & inside
    distance = cv2.blur(cv2.absdiff(edit.scene.comparer.pixels, edit.change.aligned).sum(2, np.float32), (15, 15))
    return inside & (distance >= 0.4 * np.quantile(distance[inside], 0.995))
