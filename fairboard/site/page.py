"""Assembles index.html from its source, the drawings that it shows and the start-up tags."""

import html
import json
import re
from collections.abc import Mapping
from pathlib import Path
from string import Template

from fairboard.site.errors import SiteError

HEAD_MARKER = "<!-- fairboard:head -->"
DRAWINGS_MARKER = "<!-- fairboard:drawings -->"


def assemble(source: str, drawings: str, app: str, downloads: Mapping[str, int]) -> str:
    """`app` is where static/ went; `downloads` gives the size of each file that starts Python."""
    for marker in (HEAD_MARKER, DRAWINGS_MARKER):
        if source.count(marker) != 1:
            raise SiteError(f"index.html must contain {marker} exactly once")
    head = Template(Path(__file__).with_name("head.html").read_text(encoding="utf-8"))
    tags = head.substitute(app=app, downloads=html.escape(json.dumps(downloads)))
    return source.replace(DRAWINGS_MARKER, drawings).replace(HEAD_MARKER, tags)


def set_meta(page: str, name: str, value: str) -> str:
    """Give one of the meta tags of head.html a new content."""
    tag = re.compile(rf'(<meta (?:name|http-equiv)="{name}" content=")[^"]*')
    return tag.sub(lambda found: found[1] + value.replace("&", "&amp;"), page, count=1)
