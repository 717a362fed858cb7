#!/usr/bin/env python3
"""Builds puzzlepress for this system, and packs it as an archive and as a Python wheel."""

import argparse
import base64
import hashlib
import os
import platform
import shutil
import subprocess
import sys
import tempfile
import tomllib
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
FONT_LICENCE = ROOT / "themes/default/fonts/stix-two-math-licence.txt"
PROGRAM = "puzzlepress.exe" if sys.platform == "win32" else "puzzlepress"
MACHINE = platform.machine().lower()
OLDEST_MACOS = "11.0"
PLAIN_FILE = 0o100644
EXECUTABLE_FILE = 0o100755


def build() -> Path:
    """The C library is linked in, so the binary needs nothing else. macOS always has its own."""
    host = subprocess.check_output(["rustc", "--print", "host-tuple"], text=True).strip()
    environment = {**os.environ, "CARGO_PROFILE_RELEASE_STRIP": "true"}
    if sys.platform == "darwin":
        environment["MACOSX_DEPLOYMENT_TARGET"] = OLDEST_MACOS
    else:
        environment["RUSTFLAGS"] = "-C target-feature=+crt-static"
    # With a named target, the flags do not reach build scripts and macros, which cannot take them.
    command = ["cargo", "build", "--release", "--locked", "--target", host]
    subprocess.run([*command, "--target-dir", "target"], cwd=ROOT, env=environment, check=True)
    return ROOT / "target" / host / "release" / PROGRAM


def platform_tags(is_self_contained: bool) -> list[str]:
    if sys.platform == "win32":
        return [f"win_{MACHINE}"]
    if sys.platform == "darwin":
        return [f"macosx_{OLDEST_MACOS.replace('.', '_')}_{MACHINE}"]
    if is_self_contained:
        return [f"manylinux_2_17_{MACHINE}", f"musllinux_1_1_{MACHINE}"]
    return [f"linux_{MACHINE}"]


def write_archive(binary: Path, version: str, folder: Path) -> str:
    name = f"puzzlepress-{version}-{platform.system().lower()}-{MACHINE}"
    with tempfile.TemporaryDirectory() as scratch:
        inside = Path(scratch) / name
        shutil.copytree(ROOT / "docs", inside / "docs")
        shutil.copy(binary, inside / PROGRAM)
        for file in [ROOT / "README.md", FONT_LICENCE]:
            shutil.copy(file, inside)
        kind = "zip" if sys.platform == "win32" else "gztar"
        return shutil.make_archive(str(folder / name), kind, scratch, name)


def write_wheel(binary: Path, package: dict[str, str], tags: list[str], folder: Path) -> Path:
    """pip puts what is in a wheel's `scripts` on the path, so it needs no Python code."""
    name = f"puzzlepress-{package['version']}"
    metadata = (
        f"Metadata-Version: 2.1\nName: puzzlepress\nVersion: {package['version']}\n"
        f"Summary: {package['description']}\n"
    )
    about = "Wheel-Version: 1.0\nGenerator: puzzlepress\nRoot-Is-Purelib: false\n"
    about += "".join(f"Tag: py3-none-{tag}\n" for tag in tags)
    script = f"{name}.data/scripts/{PROGRAM}"
    files = {
        script: binary.read_bytes(),
        f"{name}.dist-info/{FONT_LICENCE.name}": FONT_LICENCE.read_bytes(),
        f"{name}.dist-info/METADATA": metadata.encode(),
        f"{name}.dist-info/WHEEL": about.encode(),
    }
    record = f"{name}.dist-info/RECORD"
    lines = [f"{path},sha256={digest(content)},{len(content)}\n" for path, content in files.items()]
    files[record] = "".join([*lines, f"{record},,\n"]).encode()

    wheel = folder / f"{name}-py3-none-{'.'.join(tags)}.whl"
    with zipfile.ZipFile(wheel, "w") as archive:
        for path, content in files.items():
            entry = zipfile.ZipInfo(path)
            entry.external_attr = (EXECUTABLE_FILE if path == script else PLAIN_FILE) << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return wheel


def digest(content: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", type=Path, help="pack this one, which is built already")
    parser.add_argument("--output", type=Path, default=ROOT / "target/dist")
    arguments = parser.parse_args()

    package = tomllib.loads((ROOT / "Cargo.toml").read_text(encoding="utf-8"))["package"]
    binary = arguments.binary or build()
    folder = arguments.output.resolve()
    folder.mkdir(parents=True, exist_ok=True)
    print(write_archive(binary, package["version"], folder))
    print(write_wheel(binary, package, platform_tags(arguments.binary is None), folder))


if __name__ == "__main__":
    main()
