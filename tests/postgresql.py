"""A real PostgreSQL of one's own, in a temporary folder. Run as a module, it installs one."""

import os
import pwd
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.system_packages import install_packages

_HIDING_PLACES = ("usr/lib/postgresql/*/bin", "usr/pgsql-*/bin", "opt/homebrew/opt/postgresql*/bin")


def programs():
    """The folder that holds the server, if any. Distributions keep it off the PATH."""
    on_path = [Path(found).resolve().parent for found in [shutil.which("initdb")] if found]
    folders = on_path + [each for place in _HIDING_PLACES for each in Path("/").glob(place)]
    return next((folder for folder in folders if (folder / "postgres").exists()), None)


class PostgreSQL:
    """It listens only on a socket in its own folder, so any number can run at once."""

    def __init__(self, durable=False):
        self.folder = Path(tempfile.mkdtemp(prefix="fairboard-pg-"))
        self.url = f"postgresql://fairboard@/postgres?host={self.folder}"
        self._options = ["-k", self.folder, "-h", "", *([] if durable else ["-F"])]
        self._as = {"cwd": self.folder, "stdout": subprocess.DEVNULL}
        if os.geteuid() == 0:  # The server refuses to run as root.
            nobody = pwd.getpwnam("nobody")
            os.chown(self.folder, nobody.pw_uid, nobody.pw_gid)
            self._as |= {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}

    def __enter__(self):
        options = "-D data -U fairboard --auth=trust --no-sync --locale=C --encoding=UTF8"
        subprocess.run([programs() / "initdb", *options.split()], check=True, **self._as)
        self.start()
        return self

    def __exit__(self, *exception):
        self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        command, log = [programs() / "postgres", "-D", "data", *self._options], self.folder / "log"
        with log.open("a") as file:
            self.process = subprocess.Popen(command, stderr=file, **self._as)
        ready = [programs() / "pg_isready", "-q", "-h", self.folder, "-U", "fairboard"]
        while subprocess.run([*ready, "-d", "postgres"], check=False).returncode:
            if self.process.poll() is not None:
                raise RuntimeError(f"PostgreSQL did not start: {log.read_text()}")
            time.sleep(0.05)

    def stop(self):
        self.process.send_signal(signal.SIGINT)
        self.process.wait(60)

    def empty(self):
        import psycopg

        with psycopg.connect(self.url, autocommit=True) as connection:
            connection.execute("DROP SCHEMA public CASCADE; CREATE SCHEMA public")


if __name__ == "__main__":
    if not programs():
        install_packages("postgresql-server" if shutil.which("dnf") else "postgresql")
    if not programs():
        print("PostgreSQL could not be installed, so its tests will be skipped.", file=sys.stderr)
        sys.exit(bool(os.environ.get("CI")))
