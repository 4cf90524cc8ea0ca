"""The verb `fetch`."""

import zlib

from graphwsd.base.errors import GraphwsdError, InputError
from graphwsd.base.settings import check_name
from graphwsd.client.lexicons import LexiconVerbs

SALDO_URL = "https://svn.spraakbanken.gu.se/sb-arkiv/pub/lmf"


class FetchVerbs(LexiconVerbs):
    def fetch_saldo(self, *, name: str = "saldo", url: str = SALDO_URL, force: bool = False) -> None:
        """Download SALDO and its morphology, `url`/saldo/saldo.xml and `url`/saldom/saldom.xml, and load them."""
        from graphwsd.server.downloads import download

        check_name(name)
        folder = self.settings.cache / f"saldo-{zlib.crc32(url.encode()):08x}"
        files = []
        for part in ("saldo", "saldom"):
            files.append(download(f"{url.rstrip('/')}/{part}/{part}.xml", folder / f"{part}.xml", None, self.progress))
        try:
            self.load_saldo(files[0], morphology=files[1], name=name, force=force)
        except InputError as error:
            # No checksum is published, so reading the files whole is the check.
            for file in files:
                file.unlink()
            raise GraphwsdError(f"the download is corrupt, and was discarded; try again ({error})") from error

    def fetch_wordnet(self, *, name: str = "wordnet", force: bool = False) -> None:
        """Download Princeton WordNet 3.0, check it against its checksum, and load it."""
        from graphwsd.server.downloads import wordnet_archive

        check_name(name)
        self.load_wordnet(wordnet_archive(self.settings, self.progress), name=name, force=force)
