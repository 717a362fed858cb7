"""Building and previewing sites, beside Hugo."""

import os
import re
import shutil
import statistics
import subprocess
import time
from collections.abc import Callable
from http.client import HTTPConnection
from pathlib import Path

import sites
from measure import BINARY, Bench, expect, row, run

OURS = [BINARY, "build"]
HUGO = ["hugo", "--quiet", "--noBuildLock"]


def cold(command: list[str], site: Path, pages: int) -> Callable[[], float]:
    """A build with no output, cache or audits. Clearing those away is not timed."""

    def build() -> float:
        for folder in ["public", "audits", ".puzzlepress-cache"]:
            shutil.rmtree(site / folder, ignore_errors=True)
        os.sync()
        seconds = run(command, site)[0]
        expect(len(list(site.glob("public/*/lesson-*/index.html"))), pages, "lessons built")
        return seconds

    return build


def copy(site: Path) -> Callable[[], float]:
    """Copying our output is the limit: no build can write those files much faster."""

    def work() -> float:
        shutil.rmtree(site / "copy", ignore_errors=True)
        os.sync()
        return run(["cp", "-r", "public", "copy"], site)[0]

    return work


def peak_megabytes(command: list[str], site: Path) -> str:
    shutil.rmtree(site / "public")
    kibibytes = run(["time", "--format", "%M", *command], site)[1].split()[-1]
    return f"{int(kibibytes) * 1024 / 1e6:.0f} MB"


def prose(bench: Bench) -> None:
    hugo = "Hugo " + re.findall(r"\d+\.\d+\.\d+", run(["hugo", "version"])[1])[0]
    first = 0.0
    for lessons in [1000, 10_000]:
        site = sites.prose(bench.scratch, lessons)
        ours, copied, theirs = bench.medians(
            cold(OURS, site, lessons), copy(site), cold(HUGO, site, lessons)
        )
        our_peak, their_peak = peak_megabytes(OURS, site), peak_megabytes(HUGO, site)
        note = f" in {our_peak}" + (f", {ours / first:.1f} times as long" if first else "")
        row(
            f"Cold build of {lessons:,} prose lessons",
            ours,
            f"{hugo} in {their_peak}",
            theirs,
            note,
        )
        row("The same", ours, "`cp -r` of the output", copied)
        first = ours


def boards(bench: Bench) -> None:
    with_boards, plain = sites.boards(bench.scratch, 1000), sites.prose(bench.scratch, 1000)
    ours, hugo = bench.medians(cold(OURS, with_boards, 1000), cold(HUGO, plain, 1000))
    row("Cold build of 1,000 lessons, each with its own board", ours, "Hugo, prose alone", hugo)


def reloading(site: Path, path: str, versions: list[str]) -> float:
    """The median time from writing each version of a file to the preview's reload signal."""
    command, times = [BINARY, "serve", "--port", "0"], []
    with subprocess.Popen(
        command, cwd=site, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as server:
        try:
            assert server.stdout
            connection = HTTPConnection(server.stdout.readline().split("/")[2], timeout=30)
            connection.request("GET", "/.puzzlepress/events")
            news = (line for line in connection.getresponse() if line.startswith(b"data:"))
            last = next(news)
            for text in versions:
                time.sleep(0.2)
                started = time.perf_counter()
                (site / path).write_text(text)
                before, last = last, next(news)
                times.append(time.perf_counter() - started)
                expect(last != before and b'"errors":[]' in last, True, "a new version")
        finally:
            server.terminate()
    return statistics.median(times)


def serve(bench: Bench) -> None:
    saves = range(4 * bench.runs)
    lessons = [f"{sites.lesson(0)}\nLine {number}.\n" for number in saves]
    seconds = reloading(sites.prose(bench.scratch, 1000), f"{sites.lesson_name(0)}.md", lessons)
    row("From a save to the reload signal, among 1,000", seconds)

    site = bench.scratch / "sudoku"
    (site / "content").mkdir(parents=True)
    (site / "site.toml").write_text('title = "Sudoku"')
    (site / "content/index.md").write_text('```puzzle\nuse = "p"\nshow = "builder"\n```')
    made = subprocess.check_output([BINARY, "generate", "sudoku", "--seed", "1"], text=True)
    sudoku = made.split("[expect]")[0]
    (site / "content/p.toml").write_text(sudoku)
    rule = '[[rule]]\nsay = "Add up."\nfor = "row in rows"\nmust = "sum(row) > {}"\n'
    seconds = reloading(site, "content/p.toml", [sudoku + rule.format(it) for it in saves])
    row("From editing a rule of a 9×9 sudoku to the signal", seconds)


def course(bench: Bench) -> None:
    site = bench.course()

    def again() -> float:
        seconds, printed = run(OURS, site)
        expect("0 solver runs, 0 files changed" in printed, True, printed)
        return seconds

    def fresh() -> float:
        shutil.rmtree(site / "public")
        return run([*OURS, "--no-cache"], site)[0]

    rebuild, first = bench.medians(again, fresh)
    row("Rebuild of the course, with nothing changed", rebuild)
    row("Cold build of the course", first)
    lesson = (site / "content/hanoi/index.md").read_text()
    versions = [f"{lesson}\n{'More. ' * number}\n" for number in range(1, 4 * bench.runs)]
    seconds = reloading(site, "content/hanoi/index.md", versions)
    row("From a save of its lesson on Hanoi to the reload signal", seconds)
