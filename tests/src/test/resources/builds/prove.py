"""Builds the shipped recipes that builds.txt lists, and records those that pass their checks.

apt, pip and micromamba fill a mirror; cairn then runs without a network. Run it again to resume:
what is in cairn's store is built again only if its recipe has changed.
"""

from __future__ import annotations

import argparse
import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
CHECKOUT = HERE.parents[4]
RECORD = CHECKOUT / "repo-packages/src/main/resources/cairn/packages/verified.txt"
AUTHOR = "prove-recipes"
KEYRING = "/usr/share/keyrings/debian-archive-keyring.gpg"
DEBIAN_13_PACKAGES = (
    "hipcc,libamdhip64-dev,rocm-cmake,g++,gfortran,make,cmake,pkgconf,python3-dev,xxd,bison,flex,"
    "patch,file,libelf-dev,libdrm-dev,libnuma-dev,libgl-dev,zlib1g-dev,llvm-17-dev,"
    "libclang-17-dev,libhsakmt-dev,librocblas-dev,librocsparse-dev,autoconf,automake,libtool,"
    "bubblewrap,openjdk-21-jre-headless"
)
# The steps are on trial, not the optimiser. CMake and Meson still add their level. The last two
# stand for options of configure: MPICH's own level, and a second compilation of each file.
CHEAP_FLAGS = {"CFLAGS": "-O0", "CXXFLAGS": "-O0", "enable_fast": "O0", "enable_static": "no"}
BUILT_WITH_MESON = {"numpy"}


@dataclass(frozen=True)
class Build:
    """A line of builds.txt."""

    where: str
    suite: str
    project: str
    part: str
    kind: str
    name: str
    version: str
    rest: str

    @staticmethod
    def parse(line: str) -> Build:
        match = re.fullmatch(
            r"(host|debian13) +(\w+):([^\s,]+),?(\S*)"
            r" +(archive|checkout|binary|wheel|stand-in|program) +([\w-]+)@([\d.]+)(.*)",
            line,
        )
        if match is None:
            sys.exit(f"builds.txt: cannot read the line '{line}'")
        return Build(*match.groups())

    @property
    def label(self) -> str:
        return f"{self.name}@{self.version}"

    @property
    def origin(self) -> str:
        return {"wheel": "wheel", "binary": "conda"}.get(self.kind, "source")

    @property
    def evidence(self) -> str:
        level = "checkout" if self.kind == "checkout" else "built"
        return f"{AUTHOR} {level} {self.name} {self.origin} {self.version}"


class Workspace:
    """The folder with the downloads, the mirror, Debian 13, and a cairn home for each system."""

    def __init__(self, top: Path, cairn: Path) -> None:
        self.top = top
        self.cairn = cairn

    def folder(self, name: str) -> Path:
        path = self.top / name
        path.mkdir(parents=True, exist_ok=True)
        return path

    def log(self, build: Build) -> Path:
        return self.folder("logs") / f"{build.label}.log"

    def run(self, build: Build, *words: str | Path, cwd: Path | None = None) -> None:
        with self.log(build).open("a") as log:
            subprocess.run(words, cwd=cwd, stdout=log, stderr=log, check=True)

    def apt_options(self, build: Build) -> list[str]:
        apt = self.folder(f"apt/{build.suite}")
        options = [
            f"-oDir::Etc::SourceList={apt}/sources.list",
            "-oDir::Etc::SourceParts=/dev/null",
            f"-oDir::State::Lists={apt}/lists",
            f"-oDir::Cache={apt}",
            "-oAPT::Update::Error-Mode=any",
        ]
        if not (apt / "updated").exists():
            self.folder(f"apt/{build.suite}/lists/partial")
            (apt / "sources.list").write_text(
                f"deb-src [signed-by={KEYRING}] {debian_address()} {build.suite} main\n"
            )
            self.run(build, "apt-get", *options, "update")
            (apt / "updated").touch()
        return options

    def download(self, build: Build) -> list[Path]:
        """Upstream's files, without Debian's changes."""
        done = self.folder("downloads") / build.label
        if not done.exists():
            partial = self.folder(f"downloads/{build.label}.partial")
            if build.suite == "pip":
                form = "--only-binary" if build.kind == "wheel" else "--no-binary"
                words = [sys.executable, "-m", "pip", "download", "--no-deps", form, build.project]
                words.append(f"{build.project}=={build.version}")
                if build.project in BUILT_WITH_MESON:
                    backend = f"PYTHONPATH={HERE / 'metadata-only'}"
                    words = ["env", backend, *words, "--no-build-isolation"]
            else:
                words = ["apt-get", *self.apt_options(build), "source", "--download-only"]
                words += ["--tar-only", build.project]
            self.run(build, *words, cwd=partial)
            partial.rename(done)
        return [file for file in done.iterdir() if not re.search(r"\.debian\.|\.asc$", file.name)]

    def publish(self, file: Path) -> None:
        digest = hashlib.sha256(file.read_bytes()).hexdigest()
        extension = "".join(file.suffixes[-2:]) if ".tar." in file.name else ""
        folder = self.folder(f"mirror/_source-cache/archive/{digest[:2]}")
        shutil.copyfile(file, folder / (digest + extension))

    def unpack(self, build: Build, files: list[Path]) -> Path:
        done = self.folder("checkouts") / build.label
        if not done.exists():
            partial = self.folder(f"checkouts/{build.label}.partial")
            (archive,) = [file for file in files if ".orig-" not in file.name]
            self.run(build, "tar", "-xf", archive, "--strip-components=1", "-C", partial)
            # Debian moves upstream's packaging aside, though configure may read it.
            if (partial / "debian.upstream").exists():
                (partial / "debian.upstream").rename(partial / "debian")
            if (HERE / f"{build.label}.sh").exists():
                self.run(build, "sh", "-e", HERE / f"{build.label}.sh", cwd=partial)
            if build.part:
                part, name = build.part.split("=")
                (archive,) = [file for file in files if f".orig-{part}." in file.name]
                folder = self.folder(f"checkouts/{partial.name}/{name}")
                self.run(build, "tar", "-xf", archive, "--strip-components=1", "-C", folder)
            partial.rename(done)
        return done

    def mirror_conda(self, build: Build) -> None:
        done = self.folder("downloads") / f"{build.label}.conda"
        if not done.exists():
            client = shutil.which("micromamba") or sys.exit(f"{build.label} needs micromamba")
            shutil.copy(client, self.folder("bin"))
            self.run(
                build,
                *("env", f"CAIRN_HOME={self.folder('connected')}", "CAIRN_ORIGINS=conda"),
                *(self.cairn, "mirror", "create", "-d", self.folder("mirror")),
                f"{build.name}@={build.version} {build.rest}",
            )
            done.touch()

    def provide(self, build: Build) -> Path | None:
        """Puts the build's files in the mirror, or returns its checkout."""
        if build.kind == "stand-in":
            return Path(
                shutil.copytree(
                    HERE / build.project, self.folder("checkouts") / build.label, dirs_exist_ok=True
                )
            )
        if build.kind == "checkout":
            return self.unpack(build, self.download(build))
        if build.kind == "binary":
            self.mirror_conda(build)
        else:
            for file in self.download(build):
                self.publish(file)
        return None

    def debian_13(self, build: Build) -> Path:
        done = self.top / "debian13-root"
        if not done.exists():
            partial = self.top / "debian13-root.partial"
            shutil.rmtree(partial, ignore_errors=True)
            self.run(
                build,
                *("mmdebstrap", "--variant=apt", f"--keyring={KEYRING}"),
                '--aptopt=Acquire::Check-Valid-Until "false"',
                '--aptopt=Acquire::Check-Date "false"',
                f"--include={DEBIAN_13_PACKAGES}",
                *("trixie", partial, f"deb {debian_address()} trixie main"),
            )
            partial.rename(done)
        return done

    def within(self, build: Build) -> list[str]:
        """The words that run a command on the build's system, with no network."""
        words = ["bwrap", "--die-with-parent", "--unshare-net"]
        if build.where == "host":
            words += ["--dev-bind", "/", "/"]
        else:
            program = str(self.cairn.parents[1])
            words += ["--bind", str(self.debian_13(build)), "/", "--dev", "/dev", "--proc", "/proc"]
            words += ["--ro-bind", "/sys", "/sys", "--bind", str(self.top), str(self.top)]
            words += ["--ro-bind", program, program]
        home = self.folder(build.where)
        words += ["env", "-i", f"PATH=/usr/bin:/bin:{self.top}/bin"]
        words += [f"HOME={home}", f"CAIRN_HOME={home}/cairn"]
        if build.where == "host" and "JAVA_HOME" in os.environ:
            words.append("JAVA_HOME=" + os.environ["JAVA_HOME"])
        conda = ",conda" if build.kind == "binary" or "origin=conda" in build.rest else ""
        return [*words, "CAIRN_NO_REBUILD=1", f"CAIRN_ORIGINS=system,source,wheel{conda}"]

    def configure(self, build: Build) -> None:
        within = self.within(build)
        gcc = subprocess.check_output([*within, "gcc", "-dumpfullversion"], text=True).strip()
        compiler = {
            "spec": f"gcc@{gcc} languages=c,c++,fortran",
            "prefix": "/usr",
            "extra_attributes": {
                "compilers": {
                    "c": "/usr/bin/gcc",
                    "cxx": "/usr/bin/g++",
                    "fortran": "/usr/bin/gfortran",
                },
                "environment": {"set": CHEAP_FLAGS},
            },
        }
        packages = {"gcc": {"externals": [compiler]}}
        if build.where == "debian13":
            packages["xxd-standalone"] = {
                "externals": [{"spec": "xxd-standalone@9.1", "prefix": "/usr"}]
            }
        sections = {
            "config": {"mirrors_only": True, "build_stage": [str(self.folder("stage"))]},
            "mirrors": {"local": self.folder("mirror").as_uri()},
            "packages": packages,
        }
        for section, value in sections.items():
            file = self.folder(f"{build.where}/cairn/config") / f"{section}.yaml"
            file.write_text(json.dumps({section: value}))
        if build.where == "debian13":
            self.run(build, *within, self.cairn, "external", "add", "/usr")

    def install(self, build: Build, earlier: list[Build]) -> None:
        checkout = self.provide(build)
        configured = self.folder(build.where) / "configured"
        if not configured.exists():
            self.configure(build)
            configured.touch()
        cairn = [*self.within(build), str(self.cairn)]
        recipe = json.loads(subprocess.check_output([*cairn, "info", "--json", build.name]))
        spec = f"{build.name}@={build.version}"
        if any(variant["name"] == "origin" for variant in recipe["variants"]):
            spec += f" origin={build.origin}"
        if checkout:
            spec += f" dev_path='{checkout}'"
        spec += " " + build.rest.replace("CHECKOUTS", str(self.folder("checkouts")))
        # A build that is asked for by name finds the files of its dependencies too.
        self.provide_named(build.rest, earlier)
        plan = subprocess.run(
            [*cairn, "install", "--dry-run", spec], capture_output=True, text=True, check=False
        )
        self.provide_named(re.sub(r"(?m)^ *system .*", "", plan.stdout), earlier)
        self.run(build, *cairn, "install", spec)

    def try_program(self, build: Build) -> None:
        """As a user would: hipcc under 'cairn run', and then the program."""
        folder = self.folder("programs")
        source = shutil.copy(HERE / build.project, folder)
        script = 'hipcc -std=c++17 --offload-arch=gfx90a "$0" -o "$1" -lrocrand && "$1"'
        command = ["sh", "-c", script, source, folder / build.name]
        cairn = [*self.within(build), str(self.cairn)]
        specs = build.rest.replace("CHECKOUTS", str(self.folder("checkouts")))
        self.run(build, *cairn, "install", specs)
        self.run(build, *cairn, "run", specs, "--", *command)

    def provide_named(self, text: str, builds: list[Build]) -> None:
        labels = re.findall(r"[\w-]+@[\d.]+", text)
        for build in builds:
            if build.label in labels:
                self.provide(build)


def debian_address() -> str:
    words = ["apt-get", "indextargets", "--format", "$(REPO_URI)", "Label: Debian"]
    addresses = subprocess.check_output(words, text=True).split()
    if not addresses:
        sys.exit("apt knows no Debian mirror; this needs Debian, after 'apt-get update'")
    return addresses[0]


def record(build: Build, passed: bool) -> None:
    """Adds or removes the build's line, and leaves those of other builds and of the tests."""
    lines = RECORD.read_text().splitlines()
    heading = [line for line in lines if line.startswith("#")]
    rows = set(lines) - set(heading) - {build.evidence}
    if passed and build.kind in ("archive", "checkout", "binary"):
        rows.add(build.evidence)
    partial = RECORD.with_suffix(".partial")
    partial.write_text("\n".join(heading + sorted(rows)) + "\n")
    partial.replace(RECORD)


def prove(workspace: Workspace, build: Build, earlier: list[Build]) -> bool:
    start = time.monotonic()
    workspace.log(build).write_text("")
    try:
        if build.kind == "program":
            workspace.try_program(build)
        else:
            workspace.install(build, earlier)
    except subprocess.CalledProcessError as failure:
        print(f"FAILED {build.label}: see {workspace.log(build)}", flush=True)
        # A download that fails says nothing about the recipe.
        if "install" in failure.cmd:
            record(build, passed=False)
        return False
    print(f"passed {build.label} in {time.monotonic() - start:.0f} s", flush=True)
    record(build, passed=True)
    return True


def main() -> int:
    parser = argparse.ArgumentParser(prog="bin/prove-recipes", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help="only these recipes")
    parser.add_argument("--work", type=Path, default=CHECKOUT / "target/proofs", metavar="DIR")
    parser.add_argument("--cairn", type=Path, default=CHECKOUT / "bin/cairn", metavar="PROGRAM")
    options = parser.parse_args()
    lines = (HERE / "builds.txt").read_text().splitlines()
    builds = [Build.parse(line) for line in lines if line and not line.startswith("#")]
    unknown = set(options.names) - {build.name for build in builds}
    if unknown:
        parser.error("builds.txt does not list " + ", ".join(sorted(unknown)))
    chosen = [build for build in builds if not options.names or build.name in options.names]
    needed = {"bwrap"} | {"mmdebstrap" for build in chosen if build.where == "debian13"}
    if not all(shutil.which(program) for program in needed):
        parser.error("it needs Debian's packages bubblewrap and mmdebstrap")
    workspace = Workspace(options.work.resolve(), options.cairn.resolve())
    # The launcher rebuilds cairn now, while Maven has a network.
    subprocess.run([workspace.cairn, "--version"], check=True)
    results = [prove(workspace, build, builds[: builds.index(build)]) for build in chosen]
    print(f"{sum(results)} of {len(results)} passed")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
