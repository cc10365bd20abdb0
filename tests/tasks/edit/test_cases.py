"""Case folders, and the commands that build, check and export them."""

import json

import numpy as np
import pytest
from helpers import edit_json, run
from PIL import Image
from scenes import write_coco

from sa_iqa.synthetic.cutouts import split_origins
from sa_iqa.tasks.edit.cases.validation import load_cases
from sa_iqa.tasks.edit.counterfactuals import EditPainter, phrase_instruction
from sa_iqa.tasks.edit.references import pick, read_reference

SPECS, JOBS, ALLOW = "metadata/case_specs.json", "metadata/baseline_jobs.jsonl", "--allow-missing-derived"


def specs(folder):
    return json.loads((folder / SPECS).read_text())["cases"]


def test_each_built_prompt_points_to_its_target(built_cases):
    cases = load_cases(built_cases, {})

    assert {case.split for case in cases} == {"train", "val", "test"}
    for case in cases:
        assert [pick(read_reference(case.prompt(job)), case.boxes) for job in case.jobs] == [
            j.target for j in case.jobs
        ]


@pytest.mark.parametrize(("kind", "count"), [("photographs", 5), ("cutouts", 12), ("coco", 12)])
def test_coco_cases_keep_a_photograph_in_one_split_and_only_clear_rows(kind, count, tmp_path):
    coco = write_coco(tmp_path / "coco", 6 if kind == "photographs" else 24)

    run("cases", "build", kind, "--coco", coco, "--count", 30 if kind == "photographs" else 12, "-o", tmp_path / "out")

    built = specs(tmp_path / "out")
    assert len(built) == count and all("Attribution License" in case["credit"] for case in built)
    assert len({(case["origin"], case["split"]) for case in built}) == len({case["origin"] for case in built})
    assert not any(case["origin"] == "0.jpg" and case["width"] == 320 for case in built)
    run("cases", "validate", tmp_path / "out", ALLOW)


def test_a_photograph_keeps_its_split_as_others_are_added():
    few, many = (
        split_origins([f"{n}.jpg" for n in range(count)], {"test": 0.2, "val": 0.15}, 0) for count in (80, 900)
    )

    assert few.items() <= many.items() and set(few.values()) == {"train", "val", "test"}
    assert list(many.values()).count("test") == pytest.approx(180, abs=36)


def test_annotations_of_an_unlisted_image_are_named(tmp_path):
    edit_json(write_coco(tmp_path / "coco") / "instances.json", lambda values: values["images"][2].update(id="2"))

    output = run("cases", "build", "photographs", "--coco", tmp_path / "coco", "-o", tmp_path / "out")

    assert "which are left out: 2." in " ".join(output.split())


def test_a_coco_file_that_lacks_a_field_names_the_annotation(tmp_path):
    edit_json(write_coco(tmp_path / "coco") / "instances.json", lambda values: values["annotations"][3].pop("bbox"))

    output = run("cases", "build", "coco", "--coco", tmp_path / "coco", "-o", tmp_path / "out", status=2)

    assert "annotation 4" in output and "'bbox' is missing" in output and not (tmp_path / "out").exists()


def test_of_a_person_only_a_garments_colour_is_asked(built_cases):
    case, rng = load_cases(built_cases, {})[0], np.random.default_rng(0)
    masks = [np.asarray(Image.open(file)) for file in case.mask_files]

    made = list(EditPainter(Image.open(case.source), masks, "team member", [], rng).for_testing(0, True))

    asks = {ask for each in made for ask in each.asked}
    assert {ask.kind for ask in asks} == {"recolour"}
    assert all(
        {"shirt", "clothes", "top"} & set(phrase_instruction(ask, "X", "team member", rng).split()) for ask in asks
    )


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda c: c.update(prompt_template="Paint it"), "holds {target_expression} 0 times"),
        (lambda c: c.update(prompt_template=c["prompt_template"] + "!"), "is not its template, filled in"),
        (lambda c: c["targets"].update(B=c["targets"]["A"]), "the same target"),
        (lambda c: c["targets"].pop("B"), "its targets are A"),
        (lambda c: c["targets"]["A"].update(target_instance_id="x"), "x is not among"),
        (lambda c: c["targets"]["A"].update(target_expression="the tenth cup from the left"), "is not its target"),
        (lambda c: c.update(instance_count=11), "and states 11"),
        (lambda c: c["instances"].reverse(), "is not to its left"),
        (lambda c: c.update(sha256="0" * 64), "SHA-256"),
        (lambda c: c.update(width=1280), "boxes were made for"),
        (lambda c: c.update(width="1,280"), "made for (1280, 448)"),
        (lambda c: c.update(instance_count="1,200"), "and states 1200"),
        (lambda c: c.update(origin_fingerprints=["12"]), "origin_fingerprints is not"),
        (lambda c: c["instances"][0].pop("box_xyxy"), "no box_xyxy"),
        (lambda c: c.update(case_id="../up"), "cannot name a file"),
    ],
)
def test_validation_names_the_case_and_the_broken_rule(cases, change, cause):
    edit_json(cases / SPECS, lambda values: change(values["cases"][1]))

    output = run("cases", "validate", cases, ALLOW, status=2)

    assert cause in output and ("case 2" in output or "train_0001" in output)


def test_a_misnamed_mask_and_a_case_with_no_specification_are_named(cases):
    (cases / "masks/train_0000/instance_1.png").rename(cases / "masks/train_0000/instance1.png")
    (cases / "metadata/manifest.json").write_text(json.dumps([{"case_id": "forgotten"}]))

    output = run("cases", "validate", cases, ALLOW)

    assert "masks/train_0000/instance1.png" in output and "forgotten" in output


def test_a_private_field_in_the_public_jobs_is_refused(cases):
    (cases / JOBS).write_text((cases / JOBS).read_text().replace('"pair"', '"box": [1], "pair"', 1))

    assert "row 1: its fields are case_id, box" in run("cases", "validate", cases, ALLOW, status=2)


def test_another_nesting_and_box_convention_reads_the_same(cases, built_cases):
    other, private = {}, []
    for case in specs(cases):
        instances, name = case.pop("instances"), case.pop("case_id")
        private += [{"case_id": name, "pair": pair} | target for pair, target in case.pop("targets").items()]
        case["instance_order"] = {
            row["row"]: [each["instance_id"] for each in instances if each["row"] == row["row"]] for row in instances
        }
        case["objects"] = [
            {"ID": each["instance_id"], "bbox": [x, y, right - x, bottom - y]}
            for each in reversed(instances)
            for x, y, right, bottom in [each["box_xyxy"]]
        ]
        other[name] = case | {"source_image": case["source_image"].replace("/", "\\")}
    (cases / SPECS).write_text(json.dumps(other), encoding="utf-8-sig")
    (cases / "metadata/prompt_pairs_private.jsonl").write_text("\r\n".join(map(json.dumps, private)))

    read, expected = load_cases(cases, {"box_xywh": "bbox"}), load_cases(built_cases, {})

    assert [(c.id, c.instances, c.jobs) for c in read] == [(c.id, c.instances, c.jobs) for c in expected]


def test_the_export_holds_four_fields_and_the_sources_and_nothing_else(built_cases, tmp_path):
    run("cases", "export", built_cases, "-o", tmp_path)

    jobs = [json.loads(line) for line in (tmp_path / "baseline_jobs.jsonl").read_text().splitlines()]
    files = {path.relative_to(tmp_path).as_posix() for path in tmp_path.rglob("*.*")}
    assert [list(job) for job in jobs] == [["case_id", "pair", "source_image", "prompt_full"]] * 10
    assert files == {"baseline_jobs.jsonl", *(job["source_image"] for job in jobs)}
    assert "not an empty folder" in run("cases", "export", built_cases, "-o", tmp_path, status=2)


def test_derived_files_are_needed_until_the_overlays_are_drawn(cases):
    assert "missing derived file (5 rows)" in run("cases", "validate", cases, status=2)

    run("cases", "overlays", cases)

    assert "5 cases" in run("cases", "validate", cases)
    assert len(list((cases / "contact_sheets").glob("*_01.jpg"))) == 5


def test_sam2_makes_only_the_missing_masks_and_records_its_run(cases, tiny_sam2):
    missing, kept = (cases / f"masks/train_0000/instance_{number}.png" for number in (1, 2))
    before = kept.read_bytes()
    missing.unlink()

    run("cases", "masks", cases, "--segmenter", tiny_sam2)

    record = json.loads((cases / "metadata/sam2_run.json").read_text())
    assert Image.open(missing).size == (640, 448) and kept.read_bytes() == before
    assert (record["model"], record["masks"], len(record["revision"])) == (str(tiny_sam2), 1, 64)


def test_making_more_masks_keeps_the_rows_of_the_earlier_ones(cases, tiny_sam2):
    for number in (1, 2):
        (cases / f"masks/train_0000/instance_{number}.png").unlink()
        run("cases", "masks", cases, "--segmenter", tiny_sam2)

    rows = map(json.loads, (cases / "metadata/sam2_masks.jsonl").read_text().splitlines())
    assert [(row["instance_id"], row["model"]) for row in rows] == [(f"instance_{n}", str(tiny_sam2)) for n in (1, 2)]


@pytest.mark.parametrize(
    ("command", "name"),
    [("overlays", "contact_sheets/dataset_sources_01.jpg"), ("audit", "metadata/sam2_quality_audit.json")],
)
def test_a_data_sets_own_derived_file_is_kept_and_ours_is_replaced(cases, command, name):
    (file := cases / name).parent.mkdir(exist_ok=True)
    file.write_text("theirs")

    run("cases", command, cases)
    edit_json(cases / SPECS, lambda values: values["cases"].pop(0))
    (cases / JOBS).unlink()
    run("cases", command, cases)

    assert [kept.read_text() for kept in cases.rglob("*.yours*")] == ["theirs"]
    assert file.read_bytes() != b"theirs"


def test_the_audit_finds_each_kind_of_bad_mask(cases):
    assert "0 findings" in run("cases", "audit", cases)
    files = [cases / f"masks/train_000{number}/instance_1.png" for number in range(3)]
    stripes = np.asarray(Image.open(files[1])) & (np.arange(640) // 8 % 2 == 0)
    Image.new("1", (640, 448)).save(files[0])
    Image.fromarray(stripes).save(files[1])
    files[2].write_bytes(files[2].with_name("instance_2.png").read_bytes())

    run("cases", "audit", cases, status=1)

    findings = json.loads((cases / "metadata/sam2_quality_audit.json").read_text())["findings"]
    expected = [("0", "empty"), ("1", "fragmented"), ("2", "out_of_box"), ("2", "overlapping")]
    assert [(each["case_id"][-1], each["finding"]) for each in findings] == expected
