"""Stands in for meson-python, with which pip compiles a whole archive only to download it."""

import shutil
from pathlib import Path


def prepare_metadata_for_build_wheel(folder: str, config_settings: object = None) -> str:
    described = Path(folder, "archive.dist-info")
    described.mkdir()
    shutil.copy("PKG-INFO", described / "METADATA")
    return described.name
