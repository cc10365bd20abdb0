"""The readout, its blend and the drift reference, on synthetic statistics and against a dense solve."""

from collections import Counter
from pathlib import Path

import numpy as np
import pytest
import torch
from helpers import assert_same
from safetensors.torch import load_file

from sa_iqa.data_modules.examples import Comparison, Example, Split
from sa_iqa.errors import InputError
from sa_iqa.models.drift import DriftReference
from sa_iqa.models.levels import squash
from sa_iqa.training import readout as readout_fitting
from sa_iqa.training import ridge
from sa_iqa.training.readout import fit_blend, fit_readout_and_drift
from sa_iqa.training.ridge import PENALTIES, Ridge, Targets


class Table:
    """Correlated statistics, and ratings that are linear in them but for noise."""

    def __init__(self, count, shape=(3, 2, 40), noise=0.3):
        rng, width = np.random.default_rng(0), np.prod(shape)
        causes = rng.normal(size=(count, 200)) / np.arange(1, 201) ** 0.7
        values = causes @ rng.normal(size=(200, width)) + 0.1 * rng.normal(size=(count, width))
        self.values = torch.tensor(2 + 0.1 * values).float().view(count, *shape)
        self.mos = 3 + 0.4 * causes[:, 0] - causes[:, 7] + noise * rng.normal(size=count)
        self.examples = [Example(str(i), "q", Path(), f"row {i}", mos=float(mos)) for i, mos in enumerate(self.mos)]
        self.asked = []

    def statistics(self, examples):
        self.asked.append(rows := [int(example.id) for example in examples])
        return self.values[rows]

    def split(self, start, stop, pairs=0, rated=None):
        """With pairs, only the first ``rated`` keep their ratings."""
        examples, rng = self.examples[start:stop], np.random.default_rng(start)
        for example in examples[rated or 0 :] if pairs else ():
            example.mos = None
        drawn = [rng.choice(range(start, stop), 2, replace=False) for _ in range(pairs)]
        wins = [(self.examples[a], self.examples[b], float(self.mos[a] > self.mos[b])) for a, b in drawn]
        return Split(examples, [Comparison(*win) for win in wins])

    def dense(self, split, penalty):
        """Score every row by the normal equations over features, with an intercept that is not penalised."""
        values, own = self.values.flatten(1).double().numpy(), [int(example.id) for example in split.examples]
        rows = (values - values[own].mean(0)) / (values[own].std(0) + 1e-3) / values.shape[1] ** 0.5
        rows = np.c_[rows, np.ones(len(rows))]
        seen = [(rows[int(e.id)], e.mos - 3) for e in split.examples if e.mos is not None]
        seen += [(rows[int(a.id)] - rows[int(b.id)], 2 * p - 1) for a, b, p, _ in split.pairs if None in (a.mos, b.mos)]
        x, y = map(np.array, zip(*seen, strict=True))
        system = x.T @ x + np.diag([penalty] * values.shape[1] + [1e-12])
        return torch.tensor(3 + rows @ np.linalg.solve(system, x.T @ y)).float()


def scores_of(linear, values):
    return (values - linear.centre).flatten(1) @ linear.weight.flatten(-3).movedim(-1, 0) + linear.bias


@pytest.mark.parametrize("sample", [3000, 100], ids=["all in the sample", "most outside it"])
@pytest.mark.parametrize(
    ("count", "pairs", "rated"), [(150, 0, None), (900, 0, None), (300, 200, 0), (60, 900, 0), (300, 150, 200)]
)
def test_every_penalty_gives_the_scores_of_a_dense_solve(count, pairs, rated, sample, monkeypatch):
    monkeypatch.setattr(ridge, "SAMPLE", sample)
    table = Table(count + 50)
    train = table.split(0, count, pairs, rated)

    solutions = Ridge(table.values[:count], Targets.of(train)).solve(PENALTIES)

    for penalty, linear in zip(PENALTIES, solutions, strict=True):
        assert_same(scores_of(linear, table.values), table.dense(train, penalty))


@pytest.mark.parametrize("sample", [3000, 40])
def test_several_target_columns_are_fitted_as_each_is_alone(sample, monkeypatch):
    monkeypatch.setattr(ridge, "SAMPLE", sample)
    table = Table(120)
    mos = torch.tensor(table.mos)

    linear, _ = Ridge(table.values, Targets(torch.stack([mos, 6 - mos, torch.ones(120)], 1))).solve([0.1, 1.0])

    expected = table.dense(table.split(0, 120), 0.1)
    assert_same(scores_of(linear, table.values), torch.stack([expected, 6 - expected, torch.ones(120)], 1))


@pytest.mark.parametrize("refit", [False, True])
def test_a_table_of_more_than_6000_rows_is_fitted_whole_with_the_best_penalty(refit, tmp_path, monkeypatch):
    monkeypatch.setattr(ridge, "SAMPLE", 300)
    monkeypatch.setattr(readout_fitting, "_DRIFT_ROWS", 100)
    table = Table(6500, (2, 2, 16))
    train, val = table.split(0, 6200), table.split(6200, 6500)
    errors = {p: Targets.of(val).error(squash(table.dense(train, p))[6200:]) for p in PENALTIES}
    best = min(errors, key=errors.get)

    readout, val_scores, *_ = fit_readout_and_drift(table.statistics, tmp_path, train, val, refit=refit)

    assert_same(readout(table.values), squash(table.dense(train + val if refit else train, best)))
    assert_same(val_scores, squash(table.dense(train, best))[6200:])
    assert float(readout.error) == pytest.approx(errors[best], abs=1e-4)
    assert Counter(row for chunk in table.asked for row in chunk) == Counter(range(6500))
    assert max(map(len, table.asked)) <= ridge.CHUNK
    assert not list(tmp_path.iterdir())


def test_a_fit_repeats_exactly_and_leaves_the_global_generator_alone(tmp_path, monkeypatch):
    monkeypatch.setattr(ridge, "SAMPLE", 50)
    table, before = Table(200), torch.get_rng_state()
    arguments = (table.statistics, tmp_path, table.split(0, 150, 300), table.split(150, 200, 40))

    first, second = (fit_readout_and_drift(*arguments, refit=True) for _ in range(2))

    assert_same([vars(first.readout), vars(first.drift)], [vars(second.readout), vars(second.drift)], 0)
    assert torch.get_rng_state().equal(before)


@pytest.mark.parametrize(
    ("adapter", "readout", "reads_prompt", "expected"),
    [
        ([4.0, 2.0], [2.0, 4.0], False, (0.1, 3.8)),
        ([4.0, 2.0], [2.0, 4.0], True, (0.25, 3.5)),
        (None, [2.0, 4.0], False, (0, 4)),
        ([4.5, 2.0], None, False, (1, 4.5)),
        (None, None, False, (1, 5)),
    ],
)
def test_the_blend_fits_validation_and_a_prompt_keeps_a_quarter(adapter, readout, reads_prompt, expected):
    val = Split([Example(str(mos), "q", Path(), "", mos=mos) for mos in (2.2, 3.8)])

    share, top_score = fit_blend(*(own and torch.tensor(own) for own in (adapter, readout)), val, reads_prompt)

    assert (share, float(top_score)) == pytest.approx(expected)


def test_with_no_validation_the_defaults_stand_and_there_is_no_drift_reference(tmp_path):
    table = Table(40)

    fitted = fit_readout_and_drift(table.statistics, tmp_path, table.split(0, 40), Split(), refit=True)

    assert_same(fitted.readout(table.values), squash(table.dense(table.split(0, 40), 0.1)))
    assert (fit_blend(torch.empty(0), fitted.val_scores, Split())[0], fitted.drift) == (0.5, None)


def test_statistics_that_are_not_finite_name_their_row(tmp_path):
    table = Table(100)
    table.values[70, 1, 0, 3] = torch.inf

    with pytest.raises(InputError, match=r"row 70.*float32"):
        fit_readout_and_drift(table.statistics, tmp_path, table.split(0, 90), table.split(90, 100))


def test_the_drift_reference_is_not_taken_from_a_readout_that_has_seen_validation(tmp_path):
    table = Table(600, (3, 2, 100), noise=0.1)
    table.examples[150].mos = 9.0  # Only a readout that was fitted on it would score it high.
    arguments = (table.statistics, tmp_path, table.split(0, 100), table.split(100, 300))

    unseen, refitted = (fit_readout_and_drift(*arguments, refit=refit) for refit in (False, True))

    assert refitted.readout(table.values[150:151]) > unseen.readout(table.values[150:151]) + 0.2
    assert_same(vars(refitted.drift), vars(unseen.drift), 0)
    assert refitted.drift.top_score == unseen.readout(table.values[100:300]).max()
    assert (refitted.drift.drift(table.values[300:]) > 1).float().mean() < 0.03


def test_made_up_images_train_the_readout_and_still_count_as_drift(tmp_path):
    table = Table(200)
    table.values[180:] += torch.randn(3, 2, 40, generator=torch.Generator().manual_seed(0))
    for example in table.examples[180:]:
        example.mos = 1.0

    readout, _, reference, _ = fit_readout_and_drift(
        table.statistics, tmp_path, table.split(0, 140), table.split(140, 180), made_up=table.split(180, 195)
    )

    assert readout(table.values[195:]).max() < 2
    assert reference.drift(table.values[195:]).min() > 1


def test_with_no_readout_there_is_still_a_drift_reference(tmp_path):
    table = Table(100)
    splits = table.split(0, 80), table.split(80, 100)

    fitted = fit_readout_and_drift(table.statistics, tmp_path, *splits, with_readout=False)

    assert (fitted.readout, fitted.val_scores) == (None, None)
    assert fitted.drift.drift(table.values[80:]).median() == 0
    assert fitted.drift.drift(table.values.flip(-1)).median() > 1


def test_a_base_sized_towers_files_take_about_a_megabyte_and_load_unchanged(tmp_path):
    table = Table(140, (13, 2, 768))
    readout, _, reference, _ = fit_readout_and_drift(
        table.statistics, tmp_path, table.split(0, 130), table.split(130, 140)
    )

    readout.save(tmp_path / "readout")
    reference.save(tmp_path / "drift")

    assert sum(file.stat().st_size for file in tmp_path.iterdir()) < 1.1e6
    assert load_file(tmp_path / "drift")["axes"].shape == (32, 13 * 2 * 768)
    assert_same(DriftReference.load(tmp_path / "drift").drift(table.values), reference.drift(table.values), 0)
