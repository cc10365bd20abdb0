"""Reading the result files of SA-IQA's own tools."""

import json

import pytest
from helpers import DEMO, predictions_of, read_data, run

DATA = ["recipe=lighting_prompt4", *DEMO]


@pytest.mark.parametrize(
    ("logits", "score"),
    [
        ({"excellent": -0.1, "good": -2.4, "fair": -9, "Excellent": -11, "poor": -12}, 4.91),
        ({"Bad": -0.1, "good": -1, "poor": -1, " good": -9}, 3),
    ],
)
def test_a_token_counts_only_if_it_is_exactly_a_rating_word(logits, score, tmp_path):
    examples = read_data(*DATA).split("lighting", "test").examples
    file = tmp_path / "lighting_prompt4_model.jsonl"
    file.write_text("\n".join(json.dumps({"images": [f"{each.id}.jpg"], "logits": logits}) for each in examples))

    run("eval", *DATA, f"predictions={file}", f"output_dir={tmp_path / 'run'}")

    assert list(predictions_of(tmp_path / "run")["score_pred"]) == pytest.approx([score] * len(examples), abs=0.005)
