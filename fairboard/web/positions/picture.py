"""The board as it is drawn, as a PNG."""

from __future__ import annotations

from binascii import a2b_base64

from js import Image, XMLSerializer, document, encodeURIComponent

from fairboard.web.board.view import BoardView
from fairboard.web.dom import Parts, set_attributes

_MARGIN = 24
_CAPTIONS = 66
_SCALE = 1.5


async def picture_of(board: BoardView, caption: str, xgid: str) -> bytes:
    """An SVG image sees nothing of the page, so it is given the art and the styles."""
    parts = Parts.from_template("picture")
    box = board.root.firstElementChild.viewBox.baseVal
    width, height = box.width + 2 * _MARGIN, box.height + 2 * _MARGIN + _CAPTIONS
    set_attributes(
        parts.root,
        {
            "viewBox": f"{-_MARGIN} {-_MARGIN} {width} {height}",
            "width": width * _SCALE,
            "height": height * _SCALE,
        },
    )
    for attribute in document.documentElement.attributes:
        if attribute.name.startswith("data-"):  # These choose the theme.
            parts.root.setAttribute(attribute.name, attribute.value)
    parts["board"].setAttribute("class", board.root.className)
    parts["captions"].setAttribute("transform", f"translate({box.width / 2} {box.height})")
    parts.write(caption=caption, xgid=xgid)
    for definitions in ("paints", "shapes"):
        parts.root.prepend(document.getElementById(definitions).cloneNode(True))
    for layer in board.root.children:
        for child in layer.children:
            parts["board"].append(child.cloneNode(True))

    # The page's policy forbids a style element, even in a tree that is never shown.
    rules = "".join(rule.cssText for sheet in document.styleSheets for rule in sheet.cssRules)
    drawing = XMLSerializer.new().serializeToString(parts.root).removesuffix("</svg>")
    image = Image.new()
    styled = f"{drawing}<style><![CDATA[{rules}]]></style></svg>"
    image.src = f"data:image/svg+xml,{encodeURIComponent(styled)}"
    await image.decode()
    canvas = document.createElement("canvas")
    canvas.width, canvas.height = image.width, image.height
    canvas.getContext("2d").drawImage(image, 0, 0)
    return a2b_base64(canvas.toDataURL("image/png").partition(",")[2])
