"""Runs puzzlepress beside its peers and prints a Markdown table. Start it with scripts/bench."""

import argparse
import os
import platform
import tempfile
from pathlib import Path

import browser
import builds
import generating
import logic_counts
import logic_proofs
import positions
import searches
from measure import Bench

GROUPS = {
    "prose": builds.prose,
    "boards": builds.boards,
    "serve": builds.serve,
    "course": builds.course,
    "counts": searches.counts,
    "reach": searches.reach,
    "logic": logic_counts.counts,
    "unique": logic_proofs.proofs,
    "positions": positions.positions,
    "packing": searches.packing,
    "generate": searches.generate,
    "genres": generating.genres,
    "piles": searches.piles,
    "moves": browser.moves,
    "hints": browser.hints,
    "far-hint": browser.far_hint,
}


def processor() -> str:
    info = Path("/proc/cpuinfo")
    lines = info.read_text().splitlines() if info.exists() else []
    names = [line.split(":")[1].strip() for line in lines if line.startswith("model name")]
    return names[0] if names else platform.processor()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groups", nargs="*", help=f"some of: {', '.join(GROUPS)}")
    parser.add_argument("--runs", type=int, default=5, help="runs behind each median")
    arguments = parser.parse_args()
    if not set(arguments.groups) <= set(GROUPS):
        parser.error(f"the groups are {', '.join(GROUPS)}")
    print(f"{processor()}, {os.cpu_count()} cores, {platform.system()}.")
    print(f"Medians of {arguments.runs} runs.\n")
    print("| Work | puzzlepress | Peer | Ratio |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        for name in arguments.groups or GROUPS:
            GROUPS[name](Bench(Path(scratch), arguments.runs))


if __name__ == "__main__":
    main()
