"""The manual's links lead somewhere, its commands exist, and its job pages print what they show."""

import io
import math
import os
import re
import shlex
import subprocess
import sys
from contextlib import ExitStack, redirect_stdout
from itertools import islice
from pathlib import Path

import pytest
import typer
import yaml
from test_diffusion_example import save_pipeline
from typer.testing import CliRunner

from sa_iqa.cli import app
from sa_iqa.settings.load import load_settings

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", ROOT / "NOTICE.md", *sorted((ROOT / "docs").glob("*.md"))]
JOBS = {
    "README": ["../README"],
    "ratings": ["ratings", "rounds", "publishing"],  # The later pages use the model that the first one trains.
    **{page: [page] for page in ("scoring", "words", "judges", "mixes", "distill", "sa-bench", "generators")},
    **{page: [page] for page in ("edits", "edit-training", "scale", "rl", "diffusion", "rate")},
}
BLOCK = re.compile(r"(?ms)^```(\w*)\n(.*?)^```\n(?:\n```text\n(.*?)^```\n)?")
NUMBER = re.compile(r"[-+]?\d+\.\d+(?:e-\d+)?|[-+]?\d+")
URL = "http://127.0.0.1:8000"


def name_of(page):
    return page.name


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", BLOCK.sub("", page.read_text()))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def leads_somewhere(link, page):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_every_link_leads_to_a_file_and_a_heading(page):
    links = re.findall(r"\]\((?!https?:)(.+?)\)", BLOCK.sub("", page.read_text()))

    assert [link for link in links if not leads_somewhere(link, page)] == []


def test_the_pages_that_the_code_names_exist():
    files = [file for name in ("sa_iqa", "examples", "benchmarks") for file in (ROOT / name).rglob("*.*")]
    texts = [file.read_text() for file in files if file.suffix in (".py", ".md", ".yaml", ".jinja", ".html")]
    named = {link for text in texts for link in re.findall(r"docs/[\w-]+\.md(?:#[\w-]+)?", text)}

    assert named and [link for link in named if not leads_somewhere(link, ROOT / "README.md")] == []


def test_the_readme_lists_every_page():
    index = (ROOT / "README.md").read_text().partition("## Manual")[2]

    assert set(re.findall(r"\(docs/([\w-]+\.md)", index)) == {page.name for page in (ROOT / "docs").glob("*.md")}


def words_of(command):
    command = re.sub(r"^python (train|eval)\.py", r"sa-iqa \1", command)
    return shlex.split(command.replace("\\\n", ""), comments=True)


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_the_commands_that_need_a_readers_own_data_have_real_options_and_settings(page):
    scripts = [text for kind, text, _ in BLOCK.findall(page.read_text()) if kind == "bash"]

    for line in "".join(scripts).replace("\\\n", "").splitlines():
        program, *words = words_of(line) or [""]
        if program == "sa-iqa":
            command = typer.main.get_command(app)
            while hasattr(command, "commands"):
                command = command.commands[words.pop(0)]
            options = {option for parameter in command.params for option in parameter.opts}
            assert {word for word in words if word.startswith("-")} <= options, line
            if command.name in ("train", "eval"):
                load_settings(words)


def shows(shown, printed, tolerance):
    """Whether a line of the manual is a printed one, but for its spacing and the last digits of its numbers."""
    if NUMBER.sub("0", shown).split() != NUMBER.sub("0", printed).split():
        return False
    pairs = zip(NUMBER.findall(shown), NUMBER.findall(printed), strict=True)
    return all(abs(float(first) - float(second)) <= tolerance for first, second in pairs)


@pytest.mark.parametrize(
    ("printed", "expected"), [("a.png,   2.51", True), ("a.png, 2.6", False), ("b.png, 2.5", False), ("a.png,", False)]
)
def test_a_shown_line_must_have_the_printed_words_and_numbers(printed, expected):
    assert shows("a.png, 2.5", printed, 0.02) == expected


class Reader:
    """Types a page's commands and code in turn, with the further arguments that ``smaller`` gives."""

    def __init__(self, smaller, servers):
        self.smaller, self.servers, self.url, self.names = smaller, servers, URL, {}

    def follow(self, page):
        """Yield each step, the output that the page shows, and the output that it gave."""
        for kind, text, shown in BLOCK.findall(page.read_text()):
            if kind == "python":
                with redirect_stdout(io.StringIO()) as printed:
                    exec(text.replace(URL, self.url), self.names)
                yield text, shown, printed.getvalue()
            elif kind == "console":
                for command, shown in re.findall(r"(?m)^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", text):
                    yield command, shown, self.enter(words_of(command.replace(URL, self.url)), shown)

    def enter(self, words, shown):
        words = [word for word in words if word != "&"] + self.smaller(words)
        if words[1] in ("serve", "rate"):
            return self.serve(words[1:], len(shown.splitlines()))
        if words[0] == "sa-iqa":
            result = CliRunner().invoke(app, words[1:], catch_exceptions=False)
            assert result.exit_code == 0, result.output
            return f"{result.stdout}\n{result.stderr}"  # In `output`, a progress bar can share a result's line.
        done = subprocess.run([sys.executable if words[0] == "python" else words[0], *words[1:]], capture_output=True)
        assert done.returncode == 0, done.stderr.decode()
        return done.stdout.decode()

    def serve(self, words, lines):
        command = [sys.executable, "-m", "sa_iqa", *words, "--port", "0"]
        server = self.servers.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        self.servers.callback(server.kill)
        printed = "".join(islice(server.stdout, lines))
        self.url = re.search(r"http://[\d.:]+\d", printed)[0]
        return printed.replace(self.url, URL)


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    """Made by the README's own command."""
    (command,) = re.findall(r"(?m)^python (-m examples\.make_sample) sample\b", (ROOT / "README.md").read_text())
    folder = tmp_path_factory.mktemp("manual") / "sample"
    subprocess.run([sys.executable, *command.split(), folder], cwd=ROOT, check=True)
    return folder


@pytest.fixture
def reader(sample, backbones, tiny, tmp_path, monkeypatch):
    def smaller(words):
        if "examples.tune_diffusion" in words:
            return ["--pipeline", str(save_pipeline("ddpm", tmp_path / "pipeline"))]
        if "recipe=lighting_prompt4" in words:
            return [*tiny, "data.demo_rooms=32"]
        if words[1] == "rate":
            (token,) = re.findall(r"http://[\d.:]+/(\w+)/", (ROOT / "docs/rate.md").read_text())
            return ["--no-browser", "--no-learn", "--rater", "ana", "--token", token]
        if words[1] == "train":
            fewer = ["data.limit=8"] * ("recipe=distill" in words)
            return [f"backbone.name={backbones['siglip']}", "trainer.accelerator=cpu", *fewer]
        return []

    (tmp_path / "sample").symlink_to(sample)
    (tmp_path / "photos").symlink_to(sample / "photos")
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(ROOT), prepend=os.pathsep)
    with ExitStack() as servers:
        yield Reader(smaller, servers)


@pytest.mark.real_model
@pytest.mark.parametrize("job", JOBS)
def test_a_job_page_prints_what_it_shows(job, reader):
    """What trains gets a tiny model, and the rating page gets other photographs, so their numbers are not compared."""
    for page in JOBS[job]:
        steps = list(reader.follow(ROOT / "docs" / f"{page}.md"))

        assert steps[0][1].strip(" .\n"), f"{page} must start with a command and its output."
        for step, shown, printed in steps:
            tolerance = math.inf if "runs/" in step or page == "rate" else 0.02
            for line in set(shown.splitlines()) - {"...", ""}:
                found = any(shows(line, other, tolerance) for other in printed.splitlines())
                assert found, f"{page}.md shows {line!r}, but {step} prints:\n{printed}"


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_the_recipe_files_that_a_page_shows_load(page, tmp_path):
    for kind, text, _ in BLOCK.findall(page.read_text()):
        if kind == "yaml" and "extends" in (values := yaml.safe_load(text)):
            (tmp_path / "recipe.yaml").write_text(text)

            settings = load_settings([f"recipe={tmp_path / 'recipe.yaml'}"])

            assert set(values.get("dimensions", [])) <= set(settings.dimensions)
