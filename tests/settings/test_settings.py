from pathlib import Path

import pytest
import yaml
from helpers import QUALITY
from hypothesis import given
from hypothesis import strategies as st

from sa_iqa import InputError
from sa_iqa.runs.results import load_data
from sa_iqa.settings.load import load_settings, settings_of, to_recipe

NAMES = ["distortion", "harmony", "layout", "lighting"]
RATINGS = [*QUALITY, "data.table=r.csv", "data.prompt_column=p"]


@pytest.mark.parametrize("prompt", [1, 2, 3, 4])
@pytest.mark.parametrize("name", [*NAMES, "all"])
def test_each_sa_bench_recipe_names_its_dimensions_and_prompt(name, prompt):
    settings = load_settings([f"recipe={name}_prompt{prompt}"])

    assert list(settings.dimensions) == (NAMES if name == "all" else [name])
    assert (settings.data.kind, settings.data.prompt) == ("sa_bench", prompt)


def test_an_override_beats_a_preset_wherever_it_stands():
    settings = load_settings(["backbone.image_size=512", "recipe=all_prompt4", "data=demo", "backbone=smolvlm_500m"])

    assert (settings.backbone.image_size, settings.backbone.name) == (512, "HuggingFaceTB/SmolVLM-500M-Instruct")


@pytest.mark.parametrize("text", ["007", "no", "a #1", "{prompt} x", "${oc.env:HOME}", r"\${x}", "a=b", "[x"])
def test_text_stays_text_through_an_override_and_the_stored_recipe(text, tmp_path):
    settings = load_settings([*RATINGS, f"dimensions.quality.question={text}"])
    (tmp_path / "config.yaml").write_text(to_recipe(settings))

    assert settings.dimensions["quality"].question == text
    assert load_settings([f"recipe={tmp_path / 'config.yaml'}"]) == settings


@given(st.text("ab ${}\\:'\"#", min_size=1))
def test_any_text_survives_as_an_override(text):
    assert load_settings([*RATINGS, f"data.id_column={text}"]).data.id_column == text


def test_trainer_arguments_get_their_types():
    arguments = ["trainer.devices=[0]", "trainer.max_time=00:12:00:00", "trainer.benchmark=false", "trainer.x=1e-2"]

    trainer = load_settings(["recipe=layout_prompt1", *arguments]).trainer

    assert [trainer[key] for key in ("devices", "max_time", "benchmark", "x")] == [[0], "00:12:00:00", False, 0.01]


def test_a_recipe_file_extends_a_built_in_one_and_names_presets(tmp_path):
    (tmp_path / "mine.yaml").write_text("extends: agiqa3k\nbackbone: big.yaml\ndimensions: {alignment: null}\n")
    (tmp_path / "big.yaml").write_text("image_size: 512\n")

    settings = load_settings([f"recipe={tmp_path / 'mine.yaml'}"])

    assert (list(settings.dimensions), settings.backbone.image_size, settings.name) == (["quality"], 512, "mine")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "Name a recipe"),
        (["recipe=lightning_prompt4"], "Did you mean: lighting_prompt4"),
        (["recipe=missing.yaml"], "missing.yaml does not exist"),
        (["recipe=all_prompt4", "data.rot=x"], "Did you mean: data.root"),
        (["recipe=all_prompt4", "backbone=smolvlm_250m"], "smolvlm_256m"),
        (["recipe=all_prompt4", "data.limit=many"], "data.limit is 'many', but should be a valid integer"),
        (["recipe=all_prompt4", "data.limit=0"], "greater than 0"),
        (["recipe=all_prompt4", "data.root=???"], "still to be filled in"),
        (["recipe=all_prompt4", "lora=8"], "group of settings"),
        (["recipe=all_prompt4", "seed.x=8"], "valid integer"),
        (["recipe=all_prompt4", "epochs"], "key=value"),
        (["recipe=all_prompt4", "model=m", "backbone.image_size=64"], "fixes its own backbone"),
        (QUALITY, "data.table="),
        (["recipe=ratings", "data.table=r.csv", "dimensions.q.column=mos"], r"dimensions.q.range=\[1,5\]"),
        ([*RATINGS, "dimensions.quality.range=5,1"], "higher_is_better=false"),
        ([*RATINGS, "dimensions.error.range=1,5"], "result files use the name"),
        (["recipe=ratings", "data.table=r.csv"], "Name at least one score"),
        (["recipe=all_prompt4", "data.scenes=20"], "Unknown setting 'data.scenes'"),
        (["recipe=all_prompt4", "training.labels=sift"], "'deviation', 'soft' or 'hard'"),
    ],
)
def test_a_wrong_setting_names_its_fix(arguments, message):
    with pytest.raises(InputError, match=message):
        load_data(load_settings(arguments))


@pytest.mark.parametrize(
    "file", sorted((Path(__file__).parents[1] / "format_1/configs").iterdir()), ids=lambda f: f.stem
)
def test_a_config_of_format_1_loads_to_the_values_that_it_holds(file):
    stored, loaded = yaml.safe_load(file.read_text()), yaml.safe_load(to_recipe(load_settings([f"recipe={file}"])))

    assert loaded["data"]["split_seed"] == stored["seed"] and list(loaded["dimensions"]) == list(stored["dimensions"])
    for group in ("data", "backbone", "lora", "training", "trainer"):
        shared = (stored[group].keys() & loaded[group].keys()) - {"preferences"}
        assert len(shared) > 4 and {key: loaded[group][key] for key in shared} == {
            key: stored[group][key] for key in shared
        }


def test_keywords_mirror_the_command_line():
    keywords = {"data": {"table": Path("r.csv")}, "dimensions": {"quality": {"column": "mos", "range": (1, 5)}}}

    assert settings_of({"recipe": "ratings", **keywords}) == load_settings([*QUALITY, "data.table=r.csv"])


def test_the_papers_recipe_has_ms_swifts_optimizer():
    training = load_settings(["recipe=paper_prompt4"]).training

    assert (training.schedule, training.weight_decay, training.beta2) == ("cosine", 0.1, 0.95)
