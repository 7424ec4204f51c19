"""The build backend for pip. It is maturin's, but first builds the site that the wheel carries."""

import os
import subprocess
from collections.abc import Mapping
from typing import Any

import maturin


def build_wheel(
    wheel_directory: str, config_settings: Mapping[str, Any] | None = None, metadata_directory: str | None = None
) -> str:
    subprocess.run(["bash", "scripts/lib/build-site.sh"], check=True)
    os.environ["MATURIN_NO_MISSING_BUILD_BACKEND_WARNING"] = "1"
    return str(maturin.build_wheel(wheel_directory, config_settings, metadata_directory))
