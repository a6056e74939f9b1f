"""Stands in for meson-python, with which pip compiles a whole archive only to download it."""

from email import message_from_bytes
from pathlib import Path


def prepare_metadata_for_build_wheel(folder: str, config_settings: object = None) -> str:
    metadata = Path("PKG-INFO").read_bytes()
    fields = message_from_bytes(metadata)
    described = Path(folder, f"{fields['Name']}-{fields['Version']}.dist-info")
    described.mkdir()
    (described / "METADATA").write_bytes(metadata)
    return described.name
