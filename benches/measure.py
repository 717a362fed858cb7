"""Times commands, and prints the rows of the table."""

import json
import shutil
import statistics
import subprocess
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parent.parent
BINARY = str(REPOSITORY / "target/release/puzzlepress")


@dataclass(frozen=True)
class Bench:
    scratch: Path
    runs: int

    def medians(self, *works: Callable[[], float]) -> list[float]:
        """Each work returns its seconds. They take turns, so a slow minute hurts them all."""
        rounds = [[work() for work in works] for _ in range(self.runs)]
        return [statistics.median(times) for times in zip(*rounds, strict=True)]

    def course(self) -> Path:
        """A built copy of the shipped course."""
        site = self.scratch / "course"
        if not site.exists():
            shutil.copytree(REPOSITORY / "content", site / "content")
            shutil.copytree(REPOSITORY / "static", site / "static")
            shutil.copy(REPOSITORY / "site.toml", site)
            run([BINARY, "build"], site)
        return site


def run(command: Sequence[str], folder: Path = REPOSITORY) -> tuple[float, str]:
    """The seconds from start to exit, and all that the command printed."""
    started = time.perf_counter()
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    seconds = time.perf_counter() - started
    if done.returncode != 0:
        raise SystemExit(f"{' '.join(command)} failed:\n{done.stdout}{done.stderr}")
    return seconds, done.stdout + done.stderr


def expect(found: object, wanted: object, what: str) -> None:
    """A time for a wrong answer is worth nothing."""
    if found != wanted:
        raise SystemExit(f"{what}: expected {wanted}, but found {found}")


def solve(fixture: Path, fact: str, value: object) -> Callable[[], float]:
    def work() -> float:
        seconds, printed = run([BINARY, "solve", str(fixture), "--json"])
        facts = json.loads(printed)["facts"]
        expect((facts[fact], facts.get("exhaustive", True)), (value, True), fixture.name)
        return seconds

    return work


def written(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"


def row(work: str, ours: float, peer: str = "", theirs: float = 0, note: str = "") -> None:
    against = f"{peer}: {written(theirs)} | {theirs / ours:.1f}×" if peer else "|"
    print(f"| {work} | {written(ours)}{note} | {against} |", flush=True)
