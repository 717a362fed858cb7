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


def peak_megabytes(command: list[str], site: Path) -> str:
    shutil.rmtree(site / "public")
    kibibytes = run(["time", "--format", "%M", *command], site)[1].split()[-1]
    return f"{int(kibibytes) * 1024 / 1e6:.0f} MB"


def prose(bench: Bench) -> None:
    hugo = "Hugo " + re.findall(r"\d+\.\d+\.\d+", run(["hugo", "version"])[1])[0]
    first = 0.0
    for lessons in [1000, 10_000]:
        site = sites.prose(bench.scratch, lessons)
        ours, theirs = bench.medians(cold(OURS, site, lessons), cold(HUGO, site, lessons))
        our_peak, their_peak = peak_megabytes(OURS, site), peak_megabytes(HUGO, site)
        note = f" in {our_peak}" + (f", {ours / first:.1f} times as long" if first else "")
        row(
            f"Cold build of {lessons:,} prose lessons",
            ours,
            f"{hugo} in {their_peak}",
            theirs,
            note,
        )
        first = ours


def boards(bench: Bench) -> None:
    with_boards, plain = sites.boards(bench.scratch, 1000), sites.prose(bench.scratch, 1000)
    ours, hugo = bench.medians(cold(OURS, with_boards, 1000), cold(HUGO, plain, 1000))
    row("Cold build of 1,000 lessons, each with its own board", ours, "Hugo, prose alone", hugo)


def serve(bench: Bench) -> None:
    site = sites.prose(bench.scratch, 1000)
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
            for number in range(4 * bench.runs):
                time.sleep(0.2)
                text = sites.lesson(number) + "\nOne more line.\n"
                started = time.perf_counter()
                (site / f"{sites.lesson_name(number)}.md").write_text(text)
                before, last = last, next(news)
                times.append(time.perf_counter() - started)
                expect(last != before and b'"errors":[]' in last, True, "a new version")
        finally:
            server.terminate()
    row("From a save to the reload signal, among 1,000", statistics.median(times))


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
