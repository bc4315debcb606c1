"""The two versions of QTI, and the MathML that their schemas accept.

Everything is written as 3.0, and respelt for 2.1.
"""

import re
from dataclasses import dataclass
from functools import lru_cache
from xml.etree.ElementTree import Element, fromstring, tostring

from quizgen.render.html.mathml import mathml

_IMS = "http://www.imsglobal.org/xsd/"
# Text and attribute values have their angle brackets and quotes escaped, so these find only markup.
# A run of tags counts as one, since the same runs come again and again.
_TAGS = re.compile("</?qti-[^>]*>(?:</?qti-[^>]*>)*")
_ONLY_IN_3 = re.compile(r' (?:use|external-scored)="[^"]*"')
_NAMESPACE = ' xmlns="http://www.w3.org/1998/Math/MathML"'
_OPERATOR = re.compile('<mo [^>]*="0"[^>]*>')
_ALIGNMENT = re.compile(r"text-align: *(left|right|center)")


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


@lru_cache(maxsize=8192)
def portable_mathml(tex: str, is_display: bool) -> str:
    """The schemas know MathML 2 and 3, but the converter writes MathML Core."""
    # In MathML 2 even a zero length needs a unit.
    xml = mathml(tex, is_display)
    xml = _OPERATOR.sub(lambda tag: tag[0].replace('="0"', '="0em"'), xml)
    if "displaystyle=" not in xml and "scriptlevel=" not in xml and "text-align" not in xml:
        return xml
    root = fromstring(xml.replace(_NAMESPACE, "", 1))
    _correct(root)
    return f"<math{_NAMESPACE}{tostring(root, 'unicode').removeprefix('<math')}"


def _correct(parent: Element) -> None:
    """Only `mstyle` may set a style, and older renderers align a cell by its attribute."""
    for index, child in enumerate(parent):
        _correct(child)
        if child.tag == "mtd" and (side := _ALIGNMENT.search(child.get("style", ""))):
            child.set("columnalign", side[1])
        names = [name for name in ("displaystyle", "scriptlevel") if name in child.attrib]
        if names and child.tag != "mstyle":
            parent[index] = Element("mstyle", {name: child.attrib.pop(name) for name in names})
            parent[index].append(child)
            # A table does not inherit its style.
            if child.tag == "mtable" and "displaystyle" in names:
                child.set("displaystyle", parent[index].attrib["displaystyle"])
