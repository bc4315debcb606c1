"""MathML that QTI's schemas accept. They know versions 2 and 3; the converter writes Core."""

import re
from functools import lru_cache
from xml.etree.ElementTree import Element, fromstring, tostring

from quizgen.render.html.mathml import mathml

_NAMESPACE = ' xmlns="http://www.w3.org/1998/Math/MathML"'
_OPERATOR = re.compile('<mo [^>]*="0"[^>]*>')
_ALIGNMENT = re.compile(r"text-align: *(left|right|center)")


@lru_cache(maxsize=8192)
def portable_mathml(tex: str, is_display: bool) -> str:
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
