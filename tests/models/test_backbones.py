"""Each shortcut is held against transformers' and PEFT's own plain forward pass, for every family."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
import torch
from helpers import assert_same, load_backbone, mixed_pictures, picture
from oracle import plain_score
from peft import PeftModel
from safetensors.torch import load_file, save_file
from tiny_models import BUILDERS
from torchvision.transforms.functional import to_tensor
from transformers import AutoModelForImageTextToText, AutoProcessor

from sa_iqa import InputError
from sa_iqa.files import digest
from sa_iqa.models.cache import FeatureCache, ImageFile
from sa_iqa.models.features import Features
from sa_iqa.models.manifest import DimensionSpec, Question
from sa_iqa.models.scorer import Scorer
from sa_iqa.settings.schema import RATING_WORDS, LoraSettings

QUESTION = Question(text="Is it {prompt}?", stem="The lighting is ", words=RATING_WORDS, reads_prompt=True)
CPU = torch.device("cpu")


@pytest.fixture
def backbone(family, backbones):
    return load_backbone(backbones[family], 96)


def test_a_trained_model_scores_as_plain_peft_does_on_whole_answers(adapter_run, adapter_model):
    manifest = json.loads((adapter_run / "model/sa_iqa.json").read_text())
    base, question = manifest["base"]["name"], manifest["dimensions"]["harmony"]["question"]
    plain = PeftModel.from_pretrained(AutoModelForImageTextToText.from_pretrained(base), adapter_run / "model/harmony")
    processor = AutoProcessor.from_pretrained(base)
    images = [picture(seed, size) for seed, size in enumerate([(64, 64), (96, 33), (50, 90)])]

    def expected():
        return torch.stack([plain_score(plain, processor, [i], question["text"], question["stem"]) for i in images])

    scores = adapter_model.score(images)["harmony"]

    assert_same(scores, expected())
    with plain.disable_adapter():
        assert (scores - expected()).abs().max() > 0.01


@pytest.mark.parametrize("family", BUILDERS)
def test_a_question_about_several_images_scores_as_the_plain_forward_pass_does(family, backbones):
    backbone, images = load_backbone(backbones[family], 320), mixed_pictures()
    sets = [images[:3], images[3:]]
    features = [Features.together(backbone.encode([backbone.prepare(image) for image in own])) for own in sets]
    expected = [
        plain_score(backbone.model, backbone.family.processor, own, "Is it so?", QUESTION.stem, 320) for own in sets
    ]

    for shared in [False] if backbone.plain else [False, True]:
        (answer,) = Scorer(backbone).answer(
            [DimensionSpec(question=QUESTION, shared_prefix=shared)], features, ["so"] * 2
        )
        assert_same(answer.score, torch.stack(expected))


def test_gradients_reach_the_pixels_and_agree_with_finite_differences(adapter_model):
    pixels = (to_tensor(picture(0, (80, 48)))[None] * 0.8 + 0.1).requires_grad_()

    reward, _ = adapter_model.differentiable(pixels)
    (slope,) = torch.autograd.grad(reward.sum(), pixels)

    assert_same(reward.detach(), adapter_model.reward(pixels.detach()), 0.02)
    step = 0.02 * slope / slope.norm()
    with torch.no_grad():
        up, down = (adapter_model.differentiable(pixels + sign * step)[0] for sign in (1, -1))
    assert float(up - down) / 2 == pytest.approx(float((slope * step).sum()), rel=0.05)
    assert all(weight.grad is None for weight in adapter_model._scorer.backbone.parameters())


def test_a_base_that_lacks_a_weight_is_refused(backbones, tmp_path):
    file = shutil.copytree(backbones["smolvlm"], tmp_path / "base") / "model.safetensors"
    save_file({key: value for key, value in load_file(file).items() if "lm_head" not in key}, file)

    with pytest.raises(InputError, match="lacks 1 of its model's weights: lm_head"):
        load_backbone(tmp_path / "base")


@pytest.mark.parametrize("shared_prefix", [False, True])
def test_padding_for_longer_prompts_and_larger_images_changes_nothing(backbone, shared_prefix):
    scorer, spec = Scorer(backbone), DimensionSpec(question=QUESTION, shared_prefix=shared_prefix)
    prepared = [backbone.prepare(image) for image in mixed_pictures()]
    prompts = ["a", "a much longer prompt than the others", "", "two words", "x"]

    (together,) = scorer.answer([spec], backbone.family.encode(prepared), prompts)

    plain = DimensionSpec(question=QUESTION)
    alone = [scorer.answer([plain], backbone.encode([i]), [p])[0].score for i, p in zip(prepared, prompts, strict=True)]
    assert_same(together.score, torch.cat(alone))


def test_a_prompt_that_holds_special_tokens_or_braces_stays_text(backbone):
    tokenizer, prompt = backbone.family.processor.tokenizer, "<image><|image_pad|><|im_start|><end_of_utterance>{0}"

    plain, hostile = (backbone.chat.text_ids(QUESTION, text) for text in ("a", prompt))

    special = tokenizer.added_tokens_decoder
    assert [token for token in hostile if token in special] == [token for token in plain if token in special]
    assert prompt in tokenizer.decode(hostile)


@pytest.mark.parametrize("word", ["xylophonic", "good", ""])
def test_a_word_must_be_one_token_of_its_own(backbone, word):
    with pytest.raises(InputError, match="not one token"):
        backbone.chat.word_ids(QUESTION.model_copy(update={"words": (*RATING_WORDS[:4], word)}))


def test_a_two_word_answer_rises_with_the_second_word(backbone):
    scorer, spec = Scorer(backbone), DimensionSpec(question=Question(text="Is it?", stem="", words=("No", "Yes")))
    no, yes = backbone.model.get_output_embeddings().weight[backbone.chat.word_ids(spec.question)]

    logits = scorer.logits(spec, torch.stack([no - yes, 0 * no, yes - no])[:, None])

    low, middle, high = logits.softmax(-1) @ torch.arange(1.0, 6)
    assert low < middle < high
    assert float(middle) == pytest.approx(3)


def test_logits_are_float32_under_autocast(backbone):
    scorer, spec = Scorer(backbone), DimensionSpec(question=QUESTION)
    states = torch.randn(2, 1, 32).bfloat16()

    with torch.autocast("cpu", torch.bfloat16):
        logits = scorer.logits(spec, states)

    assert_same(logits, scorer.logits(spec, states.float()), 0)


def test_the_trainable_set_is_exact_after_any_switch_or_load(backbone, tmp_path):
    adapters = Scorer(backbone).adapters
    for name in ("training", "train"):  # One holds the other, and both are attributes of a module.
        adapters.add(name, LoraSettings())
    trainable = {id(parameter) for parameter in adapters.train_only("train")}
    adapters.save("training", tmp_path, DimensionSpec(question=QUESTION))

    for step in (
        lambda: adapters.activate("training"),
        lambda: adapters.load("c", tmp_path),
        lambda: adapters.activate(None),
    ):
        step()
        assert {id(parameter) for parameter in backbone.parameters() if parameter.requires_grad} == trainable
    assert len(trainable) == len(adapters.state("train")) == 2 * 7 * 2  # Layers, linear maps, and A and B.


def test_an_image_size_that_the_tower_cannot_take_names_one_that_it_can(backbones):
    with pytest.raises(InputError, match="multiple of 32. Try 96"):
        load_backbone(backbones["smolvlm"], 100)


@pytest.fixture
def files(tmp_path):
    paths = [tmp_path / f"{index}.png" for index in range(3)]
    for seed, path in zip([0, 1, 0], paths, strict=True):
        picture(seed).save(path)
    return [ImageFile(path, digest(path)) for path in paths]


@pytest.fixture
def encoded(backbone, monkeypatch):
    calls, encode = [], backbone.family.encode
    monkeypatch.setattr(backbone.family, "encode", lambda images: calls.extend(images) or encode(images))
    return calls


def test_the_cache_encodes_each_content_once_and_recomputes_a_damaged_entry(backbone, files, encoded, tmp_path):
    cache = FeatureCache(backbone, tmp_path)
    cache.fill(files)
    first = FeatureCache(backbone, tmp_path).get(files)
    assert len(encoded) == 2

    entry = cache.store.folder / files[1].digest
    entry.write_bytes(entry.read_bytes()[:-4] + b"oops")
    again = cache.get(files)

    assert len(encoded) == 3
    assert_same([vars(features) for features in again], [vars(features) for features in first], 0)


def test_the_cache_is_keyed_by_weights_size_and_precision(backbones, tmp_path):
    variants = [
        ("smolvlm", 96, "float32"),
        ("qwen3_vl", 96, "float32"),
        ("smolvlm", 64, "float32"),
        ("smolvlm", 96, "bfloat16"),
    ]
    loaded = [load_backbone(backbones[name], size, dtype) for name, size, dtype in variants]

    assert len({FeatureCache(backbone, tmp_path).store.folder for backbone in loaded}) == 4


def test_writers_that_race_leave_whole_entries(backbone, files, tmp_path, caplog):
    cache = FeatureCache(backbone, tmp_path)
    (features,) = cache.get(files[:1])

    def write_and_read(_):
        cache.store.write(files[0].digest, features)
        return cache.get(files[:1])[0].statistics

    with ThreadPoolExecutor(8) as pool:
        assert all(torch.equal(read, features.statistics) for read in pool.map(write_and_read, range(64)))
    assert "damaged" not in caplog.text
    assert len(list(cache.store.folder.iterdir())) == 1
