"""Follows each page of the manual as a reader would, in a folder of its own."""

import json
import re
import runpy
import shlex
import shutil
import subprocess
import sys
import textwrap
import tomllib
import urllib.request
from pathlib import Path

import pygame
import pytest
import typer.main
import yaml

from pardner.studio.cli import app

ROOT = Path(__file__).parent.parent
PAGES = sorted([ROOT / "README.md", *ROOT.glob("examples/**/*.md"), *ROOT.glob("docs/**/*.md")])
OTHER_PAGES = [ROOT / "CHANGELOG.md", ROOT / "CONTRIBUTING.md"]
# These are run by tests/examples and tests/integrations, and the tutorial by docs/generate.py.
FOLLOWED_ELSEWHERE = ("engines.md", "your-game.md", "plugins.md", "tutorial.md")
# A study's or a tuning's file is checked as it is written, and then run with these keys in place
# of its own. On this level a companion joins after 20 seconds.
SHORT = {"levels": ["quick"], "seconds": 30}
SMALLER = {
    "study": SHORT | {"seeds": 3},
    "tune": SHORT | {"seeds": 1, "trials": 10, "fresh_seeds": 2},
}
BLOCK = re.compile(r"^ *```(\w*)\n(.*?)^ *```", re.DOTALL | re.MULTILINE)
RESULTS = ROOT / "docs" / "results.md"
# A table as benchmarks/results.py writes it, with its command and its machine.
WRITTEN = re.compile(
    r"<!-- table (?P<name>\S+) -->\n(\|.*\n){3,}\n"
    r"`python benchmarks/results.py (?P=name)` on .+\n<!-- end -->"
)
COMMANDS = typer.main.get_command(app).commands
FILE_KEYS = {"tree", "trees", "tests", "map", "learners", "opinions", "variables", "game"}


def each_of(pages):
    return pytest.mark.parametrize("page", list(pages), ids=lambda p: str(p.relative_to(ROOT)))


def test_the_generated_pages_are_fresh():
    for path, text in runpy.run_path(ROOT / "docs" / "generate.py")["pages"]().items():
        assert path.read_text(encoding="utf-8") == text, "run: python docs/generate.py"


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", BLOCK.sub("", page.read_text(encoding="utf-8")))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@each_of([*PAGES, *OTHER_PAGES])
def test_links_lead_somewhere(page):
    prose = re.sub(r"`[^`]*`", "", BLOCK.sub("", page.read_text(encoding="utf-8")))
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", prose):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    pages = [page.relative_to(ROOT).as_posix() for page in ROOT.glob("docs/**/*.md")]
    assert [page for page in pages if page not in readme] == []


def test_a_script_makes_every_picture():
    makers = runpy.run_path(ROOT / "docs/pictures/make.py")["PICTURES"]
    shown = {
        name
        for page in PAGES
        for name in re.findall(r"images/([\w-]+)\.", page.read_text(encoding="utf-8"))
    }
    # A plot is drawn with its table, from the same matches.
    plot = re.search(r"(\w+)\.png", (ROOT / "benchmarks/towers_partner.py").read_text("utf-8"))[1]
    assert shown == {plot, *(make.__name__.replace("_", "-") for make in makers)}


def results(*arguments):
    command = [sys.executable, "-X", "utf8", ROOT / "benchmarks" / "results.py", *arguments]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=False)


def test_the_results_page_has_each_benchmarks_table_and_no_other():
    page, listed = RESULTS.read_text(encoding="utf-8"), results()
    assert listed.returncode == 0, listed.stderr
    written = list(WRITTEN.finditer(page))
    assert sorted(each["name"] for each in written) == sorted(listed.stdout.split())
    assert "\n|" not in WRITTEN.sub("", page), "a table that no benchmark writes"


def test_a_benchmark_rewrites_its_own_table_only(tmp_path):
    copy = tmp_path / "page.md"
    above, below = "Above\n<!-- table crowd.costs -->\n", "<!-- end -->\nBelow\n<!-- end -->\n"
    copy.write_text(f"{above}stale\n{below}", encoding="utf-8")
    ran = results("crowd", "--tiny", "--page", copy)
    assert ran.stdout.startswith("| Companions |"), ran.stderr
    assert "results.py crowd.costs --tiny` on " in ran.stdout
    assert copy.read_text(encoding="utf-8") == f"{above}{ran.stdout.rstrip()}\n{below}"


def save(block):
    """A block whose first line names a file is that file. A lone node is put in a tree."""
    named = re.match(r"# (\S+\.yaml)", block)
    if not FILE_KEYS & yaml.safe_load(block).keys():
        block = "tree:\n" + textwrap.indent(block, "  ")
    path = Path(named[1] if named else "example.yaml")
    path.write_text(block, encoding="utf-8")
    return path


def visit(command, tree, *flags):
    """Starts `watch` or `edit`, waits for its first run, reads its page, and stops it."""
    arguments = [command, tree, *flags, "--no-browser", "--port", "0"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    server = subprocess.Popen([sys.executable, "-m", "pardner", *arguments], **pipes)
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def ask(path, data=None):
        request = urllib.request.Request(f"{address}/{path}", data, {"Origin": address})
        with opener.open(request) as reply:
            return reply.read().decode()

    try:
        address = re.search(r"http://[\d.:]+", server.stderr.readline())[0]
        assert "Score" in server.stdout.readline()
        news = json.loads(ask("news"))
        assert (news["run"], news["state"]) == (1, "done")
        assert json.loads(ask("run"))["run"] in ask("")
        if command == "edit":
            opened = json.loads(ask("edit/state", b"{}"))["files"][0]
            assert (opened["name"], opened["text"]) == (tree, Path(tree).read_text("utf-8"))
    finally:
        server.terminate()
        assert "Traceback" not in server.communicate()[1]


def study(pardner, command, name, *flags):
    """Runs `study` or `tune` at a small size, and sees that its trees ran and were reported on."""
    file = Path(name)
    file.write_text(json.dumps(yaml.safe_load(file.read_bytes()) | SMALLER[command]))
    outcome = pardner(command, file, *flags, "--jobs", 1)
    assert outcome.code == 0, outcome.err
    assert re.search(r"Matches: [1-9]\d* played", outcome.err), outcome.err
    assert "No companion joined" not in outcome.out
    assert "<h2>Overall</h2>" in Path(f"{file.stem}-results/report.html").read_text("utf-8")


def close_the_window():
    pygame.event.post(pygame.event.Event(pygame.QUIT))


@pytest.fixture
def follow(pardner, request):
    """Runs one line as it is typed, but for what makes it end soon. Gives what it prints."""

    def follow(line):
        program, command, *arguments = shlex.split(line.partition(" > ")[0], comments=True)
        assert program == "pardner", f"no test runs this: {line}"
        is_endless = not {"--seconds", "--ticks"} & set(arguments)
        if command in ("run", "watch", "edit") and is_endless:
            arguments += ["--seconds", "70"]
        elif command == "play" and is_endless:
            arguments += ["--ticks", "2"]
        elif command == "view" and "--out" not in arguments:
            arguments += ["--out", "page.html"]
        elif "--cluster" in arguments:
            arguments[arguments.index("--cluster") + 1] = request.getfixturevalue("cluster")
            # The lines before it have saved every match.
            arguments += ["--again", "--seeds", "1"]
        if command in ("watch", "edit"):
            return visit(command, *arguments)
        if command in SMALLER:
            return study(pardner, command, *arguments)
        with pytest.MonkeyPatch.context() as patch:
            # With no tree it opens the menu, which is closed once it has been drawn.
            if command == "play" and arguments[0].startswith("-"):
                patch.setattr(pygame.display, "flip", close_the_window)
            outcome = pardner(command, *arguments)
        assert outcome.code == 0, f"{line}\n{outcome.out}{outcome.err}"
        return outcome.out + outcome.err

    return follow


def follow_transcript(block, follow):
    """Each line shown must be printed. `...` stands for anything."""
    for step in re.split(r"(?m)^\$ ", block)[1:]:
        line, *promised = step.splitlines()
        printed = follow(line)
        for each in promised:
            assert re.search(".*".join(map(re.escape, each.split("..."))), printed), printed


@each_of(page for page in PAGES if page.name not in FOLLOWED_ELSEWHERE)
def test_examples_and_commands_work(page, pardner, follow, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for folder in ("studies", "examples", "trees"):
        shutil.copytree(ROOT / folder, folder)
    text, names = page.read_text(encoding="utf-8"), {}
    if "\npardner new" not in text:
        pardner("new", "towers", "pal.yaml")
    for language, indented in BLOCK.findall(text):
        block = textwrap.dedent(indented)
        if language == "yaml":
            path = save(block)
            games = [f"--plugin={each}" for each in Path().glob("*.game.yaml") if each != path]
            outcome = pardner("check", "--strict", path, *games)
            assert outcome.code == 0, f"{block}\n{outcome.out}"
        elif language in ("csv", "po"):
            Path("log.csv" if language == "csv" else "es.po").write_text(block, encoding="utf-8")
        elif language == "python":
            exec(block, names)
        elif language == "sh":
            # tests/test_launcher.py runs the launcher.
            for line in block.replace("\\\n", "").splitlines():
                if not line.startswith("python run.py"):
                    follow(line)
        elif language == "console":
            follow_transcript(block, follow)
        else:
            assert language in ("text", "json") and "$ " not in block, f"no test runs:\n{block}"


def test_the_conversation_on_the_protocols_page(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    *files, (_, talk) = BLOCK.findall((ROOT / "docs/reference/protocol.md").read_text("utf-8"))
    for _, block in files:
        save(block)
    sent, shown = (re.findall(rf"(?m)^{mark} (.*\n)", talk) for mark in "><")
    command = [sys.executable, "-m", "pardner", "serve"]
    served = subprocess.run(command, input="".join(sent), capture_output=True, text=True)
    for line, reply in zip(shown, served.stdout.splitlines(), strict=True):
        assert json.loads(line).items() <= json.loads(reply).items()


@each_of([*PAGES, *OTHER_PAGES])
def test_commands_named_in_the_prose_exist(page):
    prose = BLOCK.sub("", page.read_text(encoding="utf-8"))
    for name, rest in re.findall(r"`pardner ([a-z]+)([^`]*)`", prose):
        command = COMMANDS[name]
        parts = [command, *getattr(command, "commands", {}).values()]
        flags = {flag for part in parts for each in part.params for flag in each.opts}
        assert set(re.findall(r"--[\w-]+", rest)) <= flags, name + rest
    for script in re.findall(r"`python (\S+/\S+\.py)", prose):
        assert (ROOT / script).exists(), script


def test_the_extras_that_the_manual_installs_exist():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    text = "".join(page.read_text(encoding="utf-8") for page in [*PAGES, *OTHER_PAGES])
    extras = set(re.findall(r"pip install [^`]*\.\[(\w+)\]", text))
    assert extras and extras <= project["optional-dependencies"].keys()
