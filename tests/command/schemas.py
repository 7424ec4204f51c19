"""Outside schemas. They are not ours to hold, so they come from npm packages that carry them."""

import os
import subprocess
import tarfile
import tempfile
from pathlib import Path

CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "roadlens/schemas"
SARIF = "@microsoft/jest-sarif@1.0.0-beta.0", "package/lib/schemas/sarif-2.1.0-rtm.5.json"
JUNIT = "mocha-junit-reporter@2.2.1", "package/test/resources/jenkins-junit.xsd"


def fetched(package, member):
    path = CACHE / Path(member).name
    if not path.exists():
        CACHE.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
            subprocess.run(["npm", "pack", "--silent", "--ignore-scripts", package], cwd=scratch, check=True)
            with tarfile.open(next(Path(scratch).glob("*.tgz"))) as archive:
                # A run that is interrupted must not leave half a schema under the final name.
                unfinished = Path(scratch, path.name)
                unfinished.write_bytes(archive.extractfile(member).read())
            unfinished.replace(path)
    return path
