"""The two versions of QTI. Everything is written as 3.0, and respelt for 2.1."""

import re
from dataclasses import dataclass
from functools import lru_cache

_IMS = "http://www.imsglobal.org/xsd/"
# Text and attribute values have their angle brackets and quotes escaped, so these find only markup.
# A run of tags counts as one, since the same runs come again and again.
_TAGS = re.compile("</?qti-[^>]*>(?:</?qti-[^>]*>)*")
_ONLY_IN_3 = re.compile(r' (?:use|external-scored)="[^"]*"')


@dataclass(frozen=True)
class Version:
    is_3: bool
    namespace: str
    manifest_namespace: str
    suffix: str
    """Of the manifest's resource types."""

    def content(self, xml: str) -> str:
        """The inside of a rubric or of feedback."""
        return f"<qti-content-body>{xml}</qti-content-body>" if self.is_3 else xml

    def spell(self, xml: str) -> str:
        return xml if self.is_3 else _TAGS.sub(lambda tags: _in_camel_case(tags[0]), xml)


QTI_21 = Version(False, f"{_IMS}imsqti_v2p1", f"{_IMS}imscp_v1p1", "v2p1")
QTI_3 = Version(True, f"{_IMS}imsqtiasi_v3p0", f"{_IMS}qti/qtiv3p0/imscp_v1p1", "v3p0")


@lru_cache(maxsize=4096)
def _in_camel_case(tags: str) -> str:
    pieces = _ONLY_IN_3.sub("", tags).split('"')
    pieces[::2] = (  # The others are attributes' values.
        re.sub("-(.)", lambda after: after[1].upper(), markup.replace("qti-", ""))
        for markup in pieces[::2]
    )
    return '"'.join(pieces)
