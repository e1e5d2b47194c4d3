"""The docs name everything that a user can reach, and say nothing that the code contradicts."""

import re
from pathlib import Path

import click
import pytest

from backend.api.app import create_app
from backend.cli import main
from backend.config import Settings

ROOT = Path(__file__).resolve().parent.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
TEXT = {page: page.read_text(encoding="utf-8") for page in PAGES}
MANUAL = "\n".join(text for page, text in TEXT.items() if page.name != "CHANGELOG.md")
SETTINGS = sorted(name.upper() for name in Settings.model_fields)


def routes():
    paths = create_app().openapi()["paths"]
    return [f"{method.upper()} {path}" for path, methods in paths.items() for method in methods]


def commands(command=main, name="prosa"):
    if not isinstance(command, click.Group):
        return [name]
    return [found for word, child in command.commands.items() for found in commands(child, f"{name} {word}")]


def without_parameter_names(text):
    return re.sub(r"\{\w+\}", "{}", text)


def anchors(page):
    """As GitHub makes them. A comment in a block of code is no heading."""
    prose = re.sub(r"```.*?```", "", TEXT[page], flags=re.DOTALL)
    headings = re.findall(r"^#+ (.+)$", prose, re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def leads_somewhere(link, page):
    path, _, anchor = link.partition("#")
    target = (page.parent / path).resolve() if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


def settings_from(lines, folder):
    path = folder / ".env"
    path.write_text("\n".join(f"{name}={value}" for name, value in lines))
    return Settings(_env_file=path)


def test_the_settings_page_gives_every_setting_with_its_default(tmp_path):
    page = TEXT[ROOT / "docs" / "settings.md"]
    rows = re.findall(r"^\| `(\w+)` \| (?:`(.*?)`|unset) \|", page, re.MULTILINE)
    assert sorted(name for name, _ in rows) == SETTINGS
    assert settings_from(rows, tmp_path) == Settings()
    unset = [Settings.model_fields[name.lower()] for name, shown in rows if not shown]
    assert all(field.default in (None, ()) or field.default_factory for field in unset)


def test_the_env_example_gives_every_setting_with_its_default(tmp_path):
    lines = re.findall(r"^#(\w+)=(.*)$", (ROOT / ".env.example").read_text(), re.MULTILINE)
    assert sorted(name for name, _ in lines) == SETTINGS
    assert settings_from(lines, tmp_path) == Settings()


@pytest.mark.parametrize("route", routes())
def test_every_route_is_documented(route):
    mention = re.escape(without_parameter_names(route)) + r"(?![\w/])"
    assert re.search(mention, without_parameter_names(MANUAL)), f"No page mentions {route}"


@pytest.mark.parametrize("command", commands())
def test_every_command_is_documented(command):
    assert re.search(rf"\b{command}\b", MANUAL), f"No page mentions {command}"


@pytest.mark.parametrize("page", PAGES[1:], ids=lambda page: page.name)
def test_the_readme_lists_every_page(page):
    assert f"({page.relative_to(ROOT).as_posix()})" in TEXT[ROOT / "README.md"]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_and_headings(page):
    links = re.findall(r"\]\((?!\w+:)([^)]+)\)", TEXT[page])
    assert [link for link in links if not leads_somewhere(link, page)] == []


def test_the_pages_that_code_and_templates_name_exist():
    files = [ROOT / ".env.example", ROOT / "docker-compose.yml", *(ROOT / "backend").rglob("*.py")]
    named = {page for file in files for page in re.findall(r"docs/[\w-]+\.md", file.read_text("utf-8"))}
    assert named and [page for page in named if not (ROOT / page).exists()] == []
