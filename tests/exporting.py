"""Exports for the tests of every format, with what their manifests say."""

import json
import re

from support import SAMPLE_BANK

import quizgen

CODE = re.compile(r"\b[2-9A-Z]{3}-[2-9A-Z]{3}-[2-9A-Z]{3}\b")
HOSTILE = r"a {b} ~c =d #e :f <g> &h; ]]> \nu \\ -> %5 Zoë Привет 試験"


class Export:
    """`data` is the file. `keys` maps each variant's code to its record in the manifest."""

    def __init__(self, folder, *sources, to, variants=1, seed=1, banks=(SAMPLE_BANK,), **options):
        ending = {"openedx": ".tar.gz"}.get(to, "")
        self.result = quizgen.export(
            *sources,
            to=to,
            variants=variants,
            seed=seed,
            banks=banks,
            output=folder / f"{to}{ending}",
            **options,
        )
        self.path = self.result.files[0]
        self.data = self.path.read_bytes()
        records = json.loads(self.result.manifest.read_bytes())["variants"]
        self.keys = {record["code"]: record for record in records}

    def key(self, title):
        """The record of the variant whose code stands in this title."""
        return self.keys[CODE.search(title)[0]]
