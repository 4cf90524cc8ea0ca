"""The verb `fetch`."""

import zlib

from graphwsd.base.errors import GraphwsdError, InputError
from graphwsd.base.settings import check_name
from graphwsd.operations.arguments import SALDO_URL
from graphwsd.operations.lexicons import load_saldo, load_wordnet
from graphwsd.operations.session import Session
from graphwsd.server.downloads import download, wordnet_archive


def fetch_saldo(session: Session, *, name: str = "saldo", url: str = SALDO_URL, force: bool = False) -> None:
    """Download SALDO and its morphology, `url`/saldo/saldo.xml and `url`/saldom/saldom.xml, and load them."""
    check_name(name)
    folder = session.settings.cache / f"saldo-{zlib.crc32(url.encode()):08x}"
    files = []
    for part in ("saldo", "saldom"):
        files.append(download(f"{url.rstrip('/')}/{part}/{part}.xml", folder / f"{part}.xml", None, session.progress))
    try:
        load_saldo(session, files[0], morphology=files[1], name=name, force=force)
    except InputError as error:
        # No checksum is published, so reading the files whole is the check.
        for file in files:
            file.unlink()
        raise GraphwsdError(f"the download is corrupt, and was discarded; try again ({error})") from error


def fetch_wordnet(session: Session, *, name: str = "wordnet", force: bool = False) -> None:
    """Download Princeton WordNet 3.0, check it against its checksum, and load it."""
    check_name(name)
    load_wordnet(session, wordnet_archive(session.settings, session.progress), name=name, force=force)
