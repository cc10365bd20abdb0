"""Fitting a linear score, its blend and the drift reference, on synthetic statistics and against a dense solve."""

from collections import Counter
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
import torch
from helpers import QUALITY, assert_same, load_model, rated_rows, run, write_table
from safetensors.torch import load_file

from sa_iqa.data_modules.examples import Comparison, Example, Split
from sa_iqa.data_modules.negatives import limited
from sa_iqa.errors import InputError
from sa_iqa.models.dimension import Dimension
from sa_iqa.models.drift import DriftReference
from sa_iqa.models.manifest import DimensionSpec, Question
from sa_iqa.models.readout import Readout
from sa_iqa.training import ridge
from sa_iqa.training.blend import best_blend
from sa_iqa.training.dimension import DimensionFit
from sa_iqa.training.drift import fit_drift
from sa_iqa.training.feature_file import FeatureFile
from sa_iqa.training.fitting import PENALTIES, fit_head
from sa_iqa.training.ridge import Ridge, Targets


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


def fit(table, folder, train, val=None, made_up=None):
    """Return a readout, and with validation rows its drift reference."""
    labels = train + (made_up or Split())
    with FeatureFile(table.statistics, folder) as file:
        readout = Readout(**vars(fit_head(file.rows(labels), labels).linear), error=torch.tensor(0.5))
        return readout, fit_drift(file, train, val or Split(), readout)


@pytest.mark.parametrize("sample", [3000, 100], ids=["all in the sample", "most outside it"])
@pytest.mark.parametrize(
    ("count", "pairs", "rated"), [(150, 0, None), (900, 0, None), (300, 200, 0), (60, 900, 0), (300, 150, 200)]
)
def test_every_penalty_gives_the_scores_of_a_dense_solve(count, pairs, rated, sample, monkeypatch):
    monkeypatch.setattr(ridge, "SAMPLE", sample)
    table = Table(count + 50)
    train = table.split(0, count, pairs, rated)

    regression = Ridge(table.values[:count], Targets.of(train))

    for penalty in PENALTIES.tolist():
        assert_same(regression.solve(penalty).scores(table.values).float(), table.dense(train, penalty))


@pytest.mark.parametrize("sample", [3000, 40])
def test_other_values_for_the_same_rows_are_fitted_as_each_is_alone(sample, monkeypatch):
    monkeypatch.setattr(ridge, "SAMPLE", sample)
    table = Table(120)
    mos = torch.tensor(table.mos)

    found = [Ridge(table.values, Targets(mos)).solve(0.1, values) for values in (mos, 6 - mos, torch.ones_like(mos))]

    expected = table.dense(table.split(0, 120), 0.1)
    assert_same([linear.scores(table.values).float() for linear in found], [expected, 6 - expected, torch.ones(120)])


def test_a_table_of_more_than_6000_rows_is_fitted_whole_with_a_good_penalty(tmp_path, monkeypatch):
    monkeypatch.setattr(ridge, "SAMPLE", 300)
    table = Table(6500, (2, 2, 16))
    train, val = table.split(0, 6200), table.split(6200, 6500)
    least = min(Targets.of(val).error(table.dense(train, penalty)[6200:]) for penalty in PENALTIES.tolist())

    with FeatureFile(table.statistics, tmp_path) as file:
        first, second = (fit_head(file.rows(labels), labels) for labels in (train, train + val))

    assert_same(first.linear.scores(table.values).float(), table.dense(train, first.penalty))
    assert_same(second.linear.scores(table.values).float(), table.dense(train + val, second.penalty))
    assert Targets.of(val).error(first.linear.scores(table.values[6200:])) < 1.01 * least
    assert np.std(list(first.errors.values())) == pytest.approx(least, rel=0.15)
    assert Counter(row for chunk in table.asked for row in chunk) == Counter(range(6500))
    assert max(map(len, table.asked)) <= ridge.CHUNK
    assert not list(tmp_path.iterdir())


def test_noisier_ratings_get_a_larger_penalty_and_a_group_is_held_out_whole():
    clean, noisy = Table(200, noise=0.02), Table(200, noise=1)
    twice = noisy.values.repeat(2, 1, 1, 1)
    copies = [replace(example, id=f"{example.id} again", unit=example.id) for example in noisy.examples]

    exact, loose = (fit_head(table.values, table.split(0, 200)) for table in (clean, noisy))

    assert exact.penalty < 0.1 * loose.penalty
    assert fit_head(twice, Split(noisy.examples + copies)).penalty > loose.penalty


def test_with_real_rows_first_junk_falls_below_a_narrow_teachers_scores_and_leaves_their_order():
    table = Table(260, noise=0)
    for example in table.examples:
        example.mos = 4 + (example.mos - 3) / 10
    real, junk = table.examples[:80], table.values[200:] + 0.1
    labels = Split(real + [limited(replace(each, id=f"{each.id} junk"), each, each.mos - 1) for each in real[:60]])
    features, unseen = torch.cat([table.values[:80], junk]), table.values[80:200]

    joint, first = (fit_head(features, labels, real_first=choice).linear for choice in (False, True))

    before, after = (np.corrcoef(each.scores(unseen), table.mos[80:200])[0, 1] for each in (joint, first))
    assert after > max(0.9, before + 0.1)
    assert first.scores(junk).mean() < first.scores(unseen).quantile(0.25)


def test_a_fit_repeats_exactly_and_leaves_the_global_generator_alone(tmp_path, monkeypatch):
    monkeypatch.setattr(ridge, "SAMPLE", 50)
    table, before = Table(200), torch.get_rng_state()
    splits = table.split(0, 150, 300), table.split(150, 200, 40)

    first, second = (list(map(vars, fit(table, tmp_path, *splits))) for _ in range(2))

    assert_same(first, second, 0)
    assert torch.get_rng_state().equal(before)


def test_the_blend_fits_validation_or_with_none_is_a_half():
    val = Split([Example(str(mos), "q", Path(), "", mos=mos) for mos in (2.2, 3.8)])

    assert best_blend(torch.tensor([4.0, 2.0]), torch.tensor([2.0, 4.0]), val) == 0.1
    assert best_blend(torch.empty(0), torch.empty(0), Split()) == 0.5


@pytest.mark.parametrize(
    ("head", "readout", "reads_prompt", "expected"),
    [
        ([4.0, 2.0], [2.0, 4.0], False, (0.1, 3.8)),
        ([4.0, 2.0], [2.0, 4.0], True, (0.25, 3.5)),
        (None, [2.0, 4.0], False, (0, 4)),
        ([4.5, 2.0], None, False, (1, 4.5)),
        (None, None, False, (1, 5)),
    ],
)
def test_a_prompt_keeps_a_quarter_of_the_blend_which_sets_the_top_score(head, readout, reads_prompt, expected):
    fitting = DimensionFit.__new__(DimensionFit)
    spec = DimensionSpec(question=Question(text="", stem="", words=("No", "Yes"), reads_prompt=reads_prompt))
    fitting.dimension = Dimension(spec, SimpleNamespace(is_trained=bool(head)), drift=DriftReference(*torch.zeros(7)))
    fitting.val = Split([Example(str(mos), "q", Path(), "", mos=mos) for mos in (2.2, 3.8)])
    fitting.readout_scores, fitting._earlier = readout and torch.tensor(readout), None
    fitting.model = SimpleNamespace(language_model=None)

    fitting.blend(head and torch.tensor(head))

    assert (spec.blend, float(fitting.dimension.drift.top_score)) == pytest.approx(expected)


def test_with_no_validation_there_is_no_drift_reference(tmp_path):
    table = Table(40)

    assert fit(table, tmp_path, table.split(0, 40))[1] is None


def test_statistics_that_are_not_finite_name_their_row(tmp_path):
    table = Table(100)
    table.values[70, 1, 0, 3] = torch.inf

    with pytest.raises(InputError, match=r"row 70.*float32"):
        fit(table, tmp_path, table.split(0, 90))


def test_the_drift_reference_passes_usual_images_and_knows_validations_top_score(tmp_path):
    table = Table(600, (3, 2, 100), noise=0.1)

    readout, reference = fit(table, tmp_path, table.split(0, 100), table.split(100, 300))

    assert reference.top_score == readout(table.values[100:300]).max()
    assert (reference.drift(table.values[300:]) > 1).float().mean() < 0.03


def test_the_drift_reference_is_not_taken_from_a_readout_that_has_seen_validation(settings_for, tmp_path):
    table, dimensions = write_table(tmp_path / "r.csv", rated_rows(tmp_path, 40)), {}
    for split in ("val", "test"):
        more = ["lora.enabled=false", f"evaluation.split={split}", f"output_dir={tmp_path / split}"]
        run("train", *QUALITY, table, *settings_for("siglip"), *more)
        dimensions[split] = load_model(tmp_path / split / "model").dimensions["quality"]

    unseen, refitted = dimensions.values()
    assert not refitted.readout.weight.allclose(unseen.readout.weight, atol=1e-3)
    assert_same(vars(refitted.drift), vars(unseen.drift), 0)


def test_made_up_images_train_the_readout_and_still_count_as_drift(tmp_path):
    table = Table(200)
    table.values[180:] += torch.randn(3, 2, 40, generator=torch.Generator().manual_seed(0))
    for example in table.examples[180:]:
        example.mos = 1.0

    readout, reference = fit(table, tmp_path, table.split(0, 140), table.split(140, 180), table.split(180, 195))

    assert readout(table.values[195:]).max() < 2
    assert reference.drift(table.values[195:]).min() > 1


def test_with_no_readout_there_is_still_a_drift_reference(tmp_path):
    table = Table(100)

    with FeatureFile(table.statistics, tmp_path) as file:
        reference = fit_drift(file, table.split(0, 80), table.split(80, 100), None)

    assert reference.drift(table.values[80:]).median() == 0
    assert reference.drift(table.values.flip(-1)).median() > 1


def test_a_base_sized_towers_files_take_about_a_megabyte_and_load_unchanged(tmp_path):
    table = Table(140, (13, 2, 768))
    readout, reference = fit(table, tmp_path, table.split(0, 130), table.split(130, 140))

    readout.save(tmp_path / "readout")
    reference.save(tmp_path / "drift")

    assert sum(file.stat().st_size for file in tmp_path.iterdir()) < 1.1e6
    assert load_file(tmp_path / "drift")["axes"].shape == (32, 13 * 2 * 768)
    assert_same(DriftReference.load(tmp_path / "drift").drift(table.values), reference.drift(table.values), 0)
