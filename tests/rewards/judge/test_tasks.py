import pickle

import numpy as np
import pytest
import torch
import transformers as hf
import yaml
from helpers import metrics_of, picture, run, write_table
from judges import described, grey, judge
from scenes import Row, bars, see_by_colour

from benchmarks.mock_judge import mock_judge, saying
from sa_iqa import InputError, load_reward
from sa_iqa.settings.schema import RATING_WORDS


def test_an_edit_is_shown_with_crops_of_its_target_and_its_references():
    row = Row()
    metadata = row.known | {"target": 1, "references": grey(102)}

    with mock_judge() as server:
        reward = judge(server, task="edit", dimensions={})
        rewards, info = reward([row.painted(1)], prompts="Make the second cup from the left pink", metadata=metadata)

    (request,) = server.requests
    source, result, before, after, other, other_after, _ = (np.asarray(each, float) for each in request.images)
    assert rewards == pytest.approx([0.4]) and list(info["dimensions"]) == ["edit"]
    assert source.shape == result.shape == (320, 480, 3)
    assert np.abs(after - before).mean() > 20 > 2 > np.abs(other_after - other).mean()
    assert '"Make the second cup from the left pink"' in request.text and "Image 7 is a reference" in request.text


def test_a_judge_of_edits_is_evaluated_on_a_table_of_rated_ones(tmp_path):
    rows = []
    for index in range(4):
        (source := picture(index, (96, 96))).save(tmp_path / f"{index}.png")
        source.paste((60 * index,) * 3, (16, 16, 80, 80))
        source.save(tmp_path / f"{index}-edit.png")
        rows.append(
            {"source": f"{index}.png", "image": f"{index}-edit.png", "instruction": "Make it pink", "mos": index}
        )
    settings = [write_table(tmp_path / "edits.csv", rows), "dimensions.edit.column=mos", "dimensions.edit.range=[0,3]"]
    settings += [f"model={tmp_path / 'judge.yaml'}", "evaluation.split=all", f"output_dir={tmp_path / 'out'}"]

    with mock_judge() as server:
        (tmp_path / "judge.yaml").write_text(yaml.safe_dump(described(server.url, task="edit", dimensions={})))
        run("eval", "recipe=edits", *settings)

    assert metrics_of(tmp_path / "out")["edit"]["srcc"] == pytest.approx(1)
    assert [request.images[0].size for request in server.requests] == [(96, 96)] * 4


def test_scale_is_best_at_the_middle_level_and_a_missing_object_is_not_asked_about(monkeypatch):
    see_by_colour(monkeypatch)
    images = [bars(("laptop", 200), ("cup", 120))[0], bars(("laptop", 200))[0]]

    with mock_judge(lambda request: saying("5", {"5": 0.5, "4": 0.3, "3": 0.2})) as server:
        reward = judge(server, task="scale", dimensions={})
        found, missing = reward.score(images, anchor="laptop", target="cup", lengths_cm=(34, 10))

    assert (found.level, found.reward, found.correction.direction) == (5, pytest.approx(0.35), "shrink")
    assert missing.reward == 0 and missing.reason and reward.usage["requests"] == 1
    assert len(server.requests[0].images) == 3 and "should be 0.29 times" in server.requests[0].text


def test_in_process_the_score_is_that_of_transformers_own_forward_pass(backbones):
    folder, image = backbones["llava"], picture(0)
    processor = hf.AutoProcessor.from_pretrained(folder)
    turn = {"role": "user", "content": [{"type": "image"}, {"type": "text", "text": "How bright is it?"}]}
    inputs = processor(
        image, processor.apply_chat_template([turn], add_generation_prompt=True) + "It is", return_tensors="pt"
    )
    with torch.no_grad():
        logits = hf.AutoModelForImageTextToText.from_pretrained(folder)(**inputs).logits[0, -1]
    chances = logits[[processor.tokenizer.encode(f" {word}")[-1] for word in RATING_WORDS]].softmax(0)
    reward = load_reward(described(None, model=str(folder)))

    first, error, second = reward.stream([{"image": image}, {"image": b"?"}, {"image": image}])

    assert first.reward == second.reward == pytest.approx(float(chances @ torch.arange(5.0)) / 4, abs=1e-5)
    assert isinstance(error, InputError) and reward.usage["requests"] == 1
    assert pickle.loads(pickle.dumps(reward))(image)[1]["usage"]["requests"] == 1


def test_in_process_it_judges_edits_and_scale_whatever_the_batch(backbones, tmp_path, monkeypatch):
    see_by_colour(monkeypatch)
    local, row = described(None, model=str(backbones["smolvlm"]), image_size=64, dimensions={}), Row()
    asked = {"prompts": "Make the second cup from the left pink", "metadata": row.known | {"target": 1}}
    edits = [row.painted(1), row.painted(2)]

    together, apart = (
        load_reward(local | {"task": "edit", "cache": str(tmp_path / str(size))}, batch_size=size)(edits, **asked)[0]
        for size in (2, 1)
    )
    scale = load_reward(local | {"task": "scale"})
    (result,) = scale.score(bars(("laptop", 200), ("cup", 60))[0], anchor="laptop", target="cup", lengths_cm=(34, 10))

    assert together == pytest.approx(apart, abs=1e-5) and together[0] != together[1]
    assert sum(result.probabilities) == pytest.approx(1) and result.judge == "asked"
