"""check.py PAGE PROGRAMS CPP_EXAMPLES TOOLS runs a page's examples, and checks its links and flags.

The blocks run in order in one temporary folder. Each must succeed, and print exactly the `text` block
after it, or nothing if there is none. A block that is not run here must be in one of the two lists below.
"""

import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from manual import ROOT, block_starting, blocks, prose

# By page, how a block starts, and the file that takes it from the page and runs it under `./dev installs`.
RUN_ELSEWHERE = {
    "install.md": {
        "find_package(": "tests/packages/check.sh",
        "include(FetchContent)": "tests/packages/check.sh",
    },
    "python.md": {
        "pip install": "tests/packages/check.sh",
        "python -m build": "tests/packages/check.sh",
        "import pairlane": "tests/packages/python_test.py",
        "from pairlane import": "tests/packages/python_test.py",
    },
    "c.md": {"cc check.c": "tests/packages/check.sh"},
    "rust.md": {"cargo add": "tests/packages/check.sh"},
    "go.md": {"go mod edit": "tests/packages/check.sh"},
}
# The same file runs every block in the language of these pages.
LANGUAGES = {"rust.md": "rust", "go.md": "go"}
# The reason, and what stands in.
NOT_RUN = {
    "deployment.md": {"docker build": "It needs Docker and a registry. Deploy.image_* check the Dockerfile."},
}

# The pages whose tables must name exactly the flags that these commands have.
FLAGS = {"daemon.md": ["pairlaned"], "command.md": ["pairlane pair", "pairlane check"]}

# An example finds no other program: not sudo, and not a pairlaned that would listen where it was told to.
UTILITIES = ["cat", "head"]
ADDRESS = re.compile(r"[\w.]+:50051")
TIME = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z")
DAEMON = re.compile(r"^(?:build/bin/)?pairlaned (.*?)(?: 2> (\S+))? &\n", re.MULTILINE)


class CheckError(Exception):
    pass


def require(condition, complaint):
    if not condition:
        raise CheckError(complaint)


class Session:
    """A reader who follows a page from the root of a checkout. Each daemon is on a free port of loopback."""

    def __init__(self, page, folder, programs, cpp_examples, tools):
        self.page, self.folder = page, folder
        self.programs, self.cpp_examples, self.tools = programs, cpp_examples, tools
        self.daemons, self.address, self.cpp_blocks, self.skipped = [], None, 0, False

        path = folder / "build/bin"
        path.mkdir(parents=True)
        (path / "pairlane").symlink_to(programs / "pairlane")
        (path / "grpcurl").symlink_to(tools / "bin/grpcurl")
        for name in UTILITIES:
            (path / name).symlink_to(shutil.which(name))
        for name in ("proto", "tests"):
            (folder / name).symlink_to(ROOT / name)
        self.environment = {name: value for name, value in os.environ.items() if "proxy" not in name.lower()}
        self.environment["PATH"] = f"{path}:{tools}/venv/bin"

    def close(self):
        for daemon in self.daemons:
            daemon.kill()
            daemon.wait()

    def run(self, program, *arguments, **environment):
        done = subprocess.run(
            [shutil.which(program) or program, *arguments],
            cwd=self.folder,
            env=self.environment | environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=300,
        )
        require(done.returncode == 0, f"exit status {done.returncode}:\n{done.stdout}{done.stderr}")
        return done.stdout

    def start_daemon(self, flags, log_name=None):
        flags = re.sub(r"(--listen|--metrics) [\w.]+:\d+", r"\1 127.0.0.1:0", flags)
        require(re.search(r"--listen (127\.0\.0\.1:0|unix:\w)", flags), "give the daemon a --listen")
        log = self.folder / (log_name or f"{len(self.daemons)}.log")
        with log.open("w") as stream:
            command = [self.programs / "pairlaned", *shlex.split(flags)]
            self.daemons.append(subprocess.Popen(command, cwd=self.folder, stderr=stream))
        deadline = time.monotonic() + 60
        while not (found := re.search(r"listening on (\S+)\n", log.read_text())):
            is_starting = self.daemons[-1].poll() is None and time.monotonic() < deadline
            require(is_starting, f"the daemon did not start:\n{log.read_text()}")
            time.sleep(0.01)
        return found[1]

    def with_test_daemon(self, text):
        require(self.address or not ADDRESS.search(text), "no example above has started a daemon")
        return ADDRESS.sub(self.address or "", text)

    def make_certificates(self):
        signed = ["-CA", "authority.crt", "-CAkey", "authority.key"]
        names = ["-addext", "subjectAltName=DNS:pairlane.example,IP:127.0.0.1"]
        request = shlex.split("openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -noenc")
        for name, more in {"authority": [], "daemon": signed + names, "client": signed}.items():
            self.run(*request, "-subj", f"/CN={name}", "-keyout", f"{name}.key", "-out", f"{name}.crt", *more)

    def expect(self, block, printed):
        shown = self.with_test_daemon(block.shown)
        require(TIME.sub("", printed) == TIME.sub("", shown), f"it printed:\n{printed}and not:\n{shown}")

    def run_sh(self, block):
        code = block.code
        if code.startswith("./dev"):
            return self.run_dev(code)
        if code.startswith("python"):
            require((self.tools / "venv").exists(), f"{self.tools}/venv is missing; ./dev test installs it")
        if "authority.crt" in code:
            self.make_certificates()
        if daemon := DAEMON.search(code):
            self.address = self.start_daemon(*daemon.groups())
            code = code.replace(daemon[0], "")
        code = self.with_test_daemon(code)
        if "grpcurl" in code and not (self.tools / "bin/grpcurl").exists():
            print("There is no grpcurl, so its example is skipped.")
            self.skipped = True
            return None
        if "pairlane load" in code:
            return self.run_load(code)
        return self.expect(block, self.bash(code))

    def bash(self, code, **environment):
        return self.run("bash", "-euo", "pipefail", "-c", code, **environment)

    def run_dev(self, code):
        """The real script, with a short batch and no building. `./dev test` is what runs this test."""
        script = (ROOT / "dev").read_text()
        stubs = "dev_build() { :; }\ndev_test() { echo tested; }\n"
        for pattern, replacement in ((r"(?m)^(?=case \$\{1)", stubs), (r"\bcount=\d+", "count=16")):
            script, count = re.subn(pattern, replacement, script)
            require(count == 1, f"./dev has {count} of {pattern}")
        (self.folder / "dev").write_text(script)
        (self.folder / "dev").chmod(0o755)
        daemon = self.folder / "build/bin/pairlaned"
        daemon.symlink_to(self.programs / "pairlaned")
        printed = self.bash(code, PATH=os.environ["PATH"])
        daemon.unlink()
        batches = re.findall(r"\d+ (\w+).*\n  in process +\d+ ms\n  through the daemon +\d+ ms\n", printed)
        is_right = (
            batches == ["pairings", "pairings", "BLS", "Groth16"] and "11 false\n    118 true" in printed
        )
        require(is_right and printed.endswith("tested\n"), f"it printed:\n{printed}")

    def run_load(self, code):
        """The steps are cut short. Each command answers some requests, and none wrongly."""
        for command in code.splitlines():
            printed = self.bash(f"{command} --duration-ms 40")
            steps = [line.split()[-5:] for line in printed.splitlines()[2:]]
            is_right = steps and int(steps[0][0]) > 0 and all(step[2:] == ["0"] * 3 for step in steps)
            require(is_right, f"{command} printed:\n{printed}")
            if plot := re.search(r"--plot (\S+)", command):
                require("</svg>" in (self.folder / plot[1]).read_text(), f"{plot[1]} is no plot")

    def run_ini(self, block):
        """The flags of the systemd unit start a daemon that answers."""
        name, flags = block.code.strip().split("=", 1)
        unit = (ROOT / "deploy/systemd/pairlaned.service").read_text()
        require(f"pairlaned ${name}\n" in unit, f"the unit does not use {name}")
        socket = self.start_daemon(flags.replace("unix:/run/pairlaned/", "unix:"))
        printed = self.bash(f"echo 0x | pairlane check --curve bn254 --server {socket}")
        require(printed == "true\n", f"the daemon answered {printed}")

    def run_python(self, block):
        self.expect(block, self.run(self.tools / "venv/bin/python", "-Bc", self.with_test_daemon(block.code)))

    def run_cpp(self, block):
        self.cpp_blocks += 1
        arguments = [f"{self.page.name} {self.cpp_blocks}"]
        if "TlsOptions" in block.code:
            self.make_certificates()
            arguments.append(
                self.start_daemon("--listen 127.0.0.1:0 --tls-cert daemon.crt --tls-key daemon.key")
            )
        self.expect(block, self.run(self.cpp_examples, *arguments))


def check_examples(page, session):
    stray = re.search(r"(?m)^.*(```|~~~|<pre).*|(?<=\n\n)(    |\t).*", prose(page))
    require(not stray, f"nothing runs code that is not in a plain fence: {stray and stray[0]}")

    elsewhere = RUN_ELSEWHERE.get(page.name, {})
    for start, file in elsewhere.items():
        taken = re.search(rf"{page.name}\W+{re.escape(start)}", (ROOT / file).read_text())
        require(taken, f"{file} does not take the block {start!r}")
    listed = [block_starting(page, start) for start in elsewhere | NOT_RUN.get(page.name, {})]

    for block in blocks(page):
        if block in listed or block.language == LANGUAGES.get(page.name):
            continue
        try:
            run = getattr(session, f"run_{block.language}", None)
            require(run, f"nothing runs a block of {block.language!r}")
            run(block)
        except CheckError as error:
            raise CheckError(f"line {block.line}: {error}") from None


def check_links(page):
    for path, anchor in re.findall(r"\]\((?!https://)([^)#]*)#?([^)]*)\)", prose(page)):
        target = page.parent / path if path else page
        require(target.exists(), f"there is no {path}")
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", prose(target))
            anchors = [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]
            require(anchor in anchors, f"there is no {path}#{anchor}")


def check_flags(page, session):
    flag = r"--[a-z][a-z-]*"
    real = set()
    for program, *verb in map(str.split, FLAGS.get(page.name, [])):
        usage = session.run(session.programs / program, *verb, "--help")
        real.update(re.findall(rf"(?m)^  ({flag})", usage))
    if real:
        documented = set(re.findall(flag, " ".join(re.findall(r"(?m)^\| `--[^|]*", prose(page)))))
        differing = documented ^ (real - {"--version", "--curve"})
        require(not differing, f"only one of the tables and --help has {sorted(differing)}")


def main():
    page, *paths = (Path(argument).absolute() for argument in sys.argv[1:])
    with tempfile.TemporaryDirectory() as folder:
        session = Session(page, Path(folder), *paths)
        try:
            check_links(page)
            check_flags(page, session)
            check_examples(page, session)
        except CheckError as error:
            sys.exit(f"{page}: {error}")
        finally:
            session.close()
    sys.exit(77 if session.skipped else 0)


if __name__ == "__main__":
    main()
