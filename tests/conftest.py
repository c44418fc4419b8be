import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

import paranorm

ROOT = Path(__file__).parent.parent

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
# A shell starts background jobs with Ctrl-C ignored, and the commands under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def _own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PARANORM_DB", raising=False)


@pytest.fixture(autouse=True, scope="session")
def _isolate_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def shared():
    """The third-party development data, which is not part of the project."""
    folder = ROOT.parent / "shared"
    if not folder.is_dir():
        pytest.skip("../shared is absent")
    return folder


@pytest.fixture(scope="session")
def run():
    """Run an installed command: run("paranorm", "mine", input=b"", status=0). Output is bytes."""

    def run_command(command, *arguments, input=b"", status=0, **options):
        program = Path(sys.executable).with_name(command)
        done = subprocess.run([program, *map(str, arguments)], input=input, capture_output=True, **options)
        assert b"Traceback" not in done.stderr, done.stderr.decode()
        assert done.returncode == status, done.stderr.decode()
        return done

    return run_command


@pytest.fixture(scope="session")
def mined_folder(root, tmp_path_factory):
    folder = tmp_path_factory.mktemp("mined")
    paranorm.load(root / "db/sample.en-ja.tsv", db=folder / "paranorm.duckdb")
    paranorm.mine("en", db=folder / "paranorm.duckdb", method="paper", tag=False)
    return folder


@pytest.fixture
def mined(mined_folder):
    shutil.copytree(mined_folder, ".", dirs_exist_ok=True)


@pytest.fixture
def write():
    """write({"docs/a.md": "text"}) makes the files, with their folders."""

    def write_files(files):
        for name, content in files.items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())

    return write_files
