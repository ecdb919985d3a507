"""Download the public corpora that several people tagged."""

import tarfile
import tempfile
from pathlib import Path

from maui.errors import MauiError
from maui.support.files import PathLike
from maui.support.messages import listed

SOURCE = (
    "https://raw.githubusercontent.com/zelandiya/keyword-extraction-datasets/"
    "ba4966ccceafb1c159cdc42f8e8dc630eff126d4"
)
CHECKSUMS = {
    "citeulike180": "7a98a784683b0cb39f1e4f7a80cee179153b3585806bf1b71594e6f8166504e0",
    "wiki20": "6d9fbbffb4a0e2e7aa3c1deb4791f9eadbe572bff61c6cb73fc98ef910343d18",
    "fao30": "91d2fea4ed6b50599931170c43040abf41bcc3997c75ba7376792cc4a63c6c97",
}


def fetch_corpus(name: str, to: PathLike | None = None, *, source: str | None = None) -> Path:
    """Download `source`/`name`.tar.gz, check it, and unpack it as the new folder `to`."""
    import pooch

    if name not in CHECKSUMS:
        raise MauiError(f"There is no public corpus '{name}'. Choose from {listed(CHECKSUMS)}.")
    folder = Path(to or name)
    if folder.exists() and (folder.is_file() or any(folder.iterdir())):
        raise MauiError(f"{folder}: already exists. Remove it, or name a new folder with -o.")
    url = f"{(source or SOURCE).rstrip('/')}/{name}.tar.gz"
    pooch.get_logger().setLevel("WARNING")
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".maui-") as scratch:
            archive = pooch.retrieve(url, f"sha256:{CHECKSUMS[name]}", "archive", scratch)
            with tarfile.open(archive) as packed:
                packed.extraction_filter = getattr(tarfile, "data_filter", None)  # from 3.11.4
                packed.extractall(scratch)
            Path(scratch, name).replace(folder)
    except ValueError as error:
        raise MauiError(
            f"{url}: not the published archive, so nothing was kept. Try again, or name another "
            f"--source. ({str(error).split('. ')[0]})"
        ) from None
    except OSError as error:
        raise MauiError(
            f"{url}: could not be fetched into {folder}. Check the connection and the folder, "
            f"or name another --source. ({error})"
        ) from None
    return folder
