"""Blackboard's own export package: the pools, and a test that draws one question from each."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import PurePath

from quizgen.lms.archive import zipped
from quizgen.lms.questions import Bundle, LmsQuestion, Render, Rendered
from quizgen.lms.stems import short_name
from quizgen.lms.writers.blackboard_items import BlackboardHtml, object_id, question

_KIND = re.compile("<bbmd_questiontype>([^<]*)")
_ADDRESS = "@X@EmbeddedFile.requestUrlStub@X@bbcswebdav/xid-"


@dataclass
class _Images:
    """The package's corner of the content collection, where a file is known by a number."""

    known: dict[str, tuple[str, bytes]] = field(default_factory=dict)
    links: list[tuple[str, str]] = field(default_factory=list)

    def linked(self, owner: str, markup: str, files: Mapping[str, bytes]) -> str:
        """The markup, with Blackboard's address for each image in place of its name."""
        for name, data in files.items():
            image, _ = self.known.setdefault(name, (f"{len(self.known) + 1}_1", data))
            self.links.append((owner, image))
            markup = markup.replace(name, _ADDRESS + image)
        return markup

    def files(self, render: Render) -> Iterator[tuple[str, str | bytes]]:
        for name, (image, data) in self.known.items():
            path = f"csfiles/home_dir/__xid-{image}{PurePath(name).suffix}"
            yield path, data
            yield f"{path}.xml", render("blackboard-image.xml", image=image, name=name)


def write_item(item: LmsQuestion, render: Render) -> Rendered:
    html = BlackboardHtml()
    return Rendered(item.id, question(item, html), html.files)


def package(bundle: Bundle, render: Render) -> bytes:
    images, html = _Images(), BlackboardHtml()
    files: dict[str, str | bytes] = {".bb-package-info": "cx.package.info.version=6.0\n"}
    resources: list[tuple[str, str, str]] = []

    def add(kind: str, title: str, layout: str, **values: object) -> str:
        name, title = f"res{len(resources) + 1:05}", short_name(title)
        resources.append((name, kind, title))
        files[f"{name}.dat"] = render(layout, title=title, **values)
        return name

    blocks = []
    for pool in bundle.pools:
        items = [images.linked(object_id(one.id), one.source, one.files) for one in pool.items]
        name = add(
            "assessment/x-bb-qti-pool", pool.name, "blackboard-pool.xml", pool=pool, items=items
        )
        blocks.append((name, pool, sorted(set(map(_kind, items)))))
    instructions = images.linked(bundle.id, html.blocks(bundle.instructions), html.files)
    test = {"bundle": bundle, "blocks": blocks, "instructions": instructions}
    add("assessment/x-bb-qti-test", bundle.title, "blackboard-test.xml", **test)
    if links := images.links:
        add("course/x-bb-csresourcelinks", "CSResourceLinks", "blackboard-links.xml", links=links)
    manifest = render("blackboard-manifest.xml", resources=resources)
    return zipped([("imsmanifest.xml", manifest), *files.items(), *images.files(render)])


def _kind(source: str) -> str:
    found = _KIND.search(source)
    assert found
    return found[1]
