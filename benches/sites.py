"""Writes the sites that are built. Every generator reads the same lesson files."""

import random
from pathlib import Path

from measure import BINARY, run

WORDS = """square corner mark board line grid side count choice proof piece cell colour layer cube
the a of and to in is that each every one two with no then so because when if we you it can must
draw place turn find check share cross fit cover small large next last first only""".split()

BARE_TEMPLATES = {
    "hugo.toml": 'title = "Bench"\ndisableKinds = ["taxonomy", "term", "rss", "sitemap"]\n',
    "layouts/single.html": "<!doctype html><title>{{ .Title }}</title>{{ .Content }}",
    "layouts/list.html": "<!doctype html>{{ range .Pages }}"
    '<a href="{{ .RelPermalink }}">{{ .Title }}</a>{{ end }}',
}

EMBEDS = "\nThis board has {{ NAME.candidates }} candidates.\n" + "".join(
    f'\n```puzzle\nuse = "NAME"\nshow = "{view}"\n{more}```\n'
    for view, more in [
        ("builder", ""),
        ("candidates", ""),
        ("trials", 'mark = "W1"\n'),
        ("gallery", ""),
    ]
)


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def lesson_name(number: int) -> str:
    return f"content/unit-{number // 20}/lesson-{number}"


def lesson(number: int) -> str:
    """About 6 KB of headings, paragraphs, emphasis and lists, and one table."""
    dice = random.Random(number)

    def words(count: int) -> str:
        return " ".join(dice.choices(WORDS, k=count))

    text = f'+++\ntitle = "Lesson {number}"\n+++\n\n| Side | Area |\n|---|---|\n| 2 | 4 |\n'
    while len(text) < 5600:
        text += f"\n## {words(3)}\n\n{words(40)} **{words(2)}** {words(30)}.\n\n"
        text += f"{words(25)} *{words(1)}* `{words(1)}` {words(30)}.\n\n"
        text += f"- {words(8)}\n- {words(8)}\n- {words(8)}\n"
    return text


def prose(scratch: Path, lessons: int) -> Path:
    site = scratch / f"prose-{lessons}"
    if not site.exists():
        write(site / "site.toml", 'title = "Bench"\n')
        for name, text in BARE_TEMPLATES.items():
            write(site / name, text)
        for number in range(lessons):
            write(site / f"{lesson_name(number)}.md", lesson(number))
    return site


def boards(scratch: Path, lessons: int) -> Path:
    """The same prose, each lesson with a generated board of its own."""
    site, made = scratch / "boards", scratch / "generated"
    write(site / "site.toml", 'title = "Bench"\n')
    flags = ["--size", "10", "--seed", "1", "--count", str(lessons), "--output", str(made)]
    run([BINARY, "generate", "marked-squares", *flags])
    for number, fixture in enumerate(sorted(made.iterdir())):
        text = fixture.read_text()
        embeds = EMBEDS.replace("NAME", f"lesson-{number}")
        embeds = embeds if "white" in text else embeds.replace("W1", "B1")
        write(site / f"{lesson_name(number)}.toml", text)
        write(site / f"{lesson_name(number)}.md", lesson(number) + embeds)
    return site
