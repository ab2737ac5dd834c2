"""Which SVG may be stored."""

from base64 import b64encode

import pytest
from django.core.exceptions import ValidationError

from campaign.texts.pictures.drawings import MOST_BYTES
from campaign.texts.pictures.forms import PortraitField
from rules.refusal import Refusal
from tests.support.pictures import png, prepared, upload

ROOT = '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="30" viewBox="0 0 40 30">'


def svg(within="", root=ROOT):
    return f"{root}{within}</svg>".encode()


def test_a_drawing_is_kept_byte_for_byte_and_has_no_copies():
    content = svg('<g fill="#fff"><text x="1" y="-2.5">&lt;script&gt; Žižkov</text></g>')
    (picture,) = prepared("plan.svg", content)
    assert (picture.webp, picture.medium, picture.small) == (content, b"", b"")
    assert (picture.width, picture.height) == (40, 30)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (svg("<script>alert(1)</script>"), "the element “script”"),
        (svg("<style>* {}</style>"), "the element “style”"),
        (svg('<a href="next.html"/>'), "the element “a”"),
        (svg('<use href="#a"/>'), "the element “use”"),
        (svg(f'<image href="data:image/png;base64,{b64encode(png()).decode()}"/>'), "“image”"),
        (svg("<foreignObject/>"), "the element “foreignObject”"),
        (svg('<g><set attributeName="fill"/></g>'), "the element “set”"),
        (svg(svg().decode()), "the element “svg”"),
        (svg("<x:g/>"), "the element “x:g”"),
        (svg('<g xmlns="http://www.w3.org/1999/xhtml"/>'), "unknown “xmlns”"),
        (svg('<g onclick="x"/>'), "unknown “onclick”"),
        (svg('<g style="fill:red"/>'), "unknown “style”"),
        (svg('<g fill="url(other.svg#a)"/>'), "unknown “fill”"),
        (svg('<g fill="none&#10;"/>'), "unknown “fill”"),
        (svg('<g font-family="Other"/>'), "unknown “font-family”"),
        (svg('<g transform="scale(9999)"/>'), "unknown “transform”"),
        (svg('<path d="M0 0h1e30"/>'), "unknown “d”"),
        (svg(root=ROOT.replace(">", ' onload="x">')), "unknown “onload”"),
        (svg(root=ROOT.replace("2000/svg", "1999/xhtml")), "unknown “xmlns”"),
        (svg(root=ROOT.replace('width="40"', 'width="0"')), "unknown “width”"),
        (svg(root=ROOT.replace('width="40"', 'width="4001"')), "over 4000 pixels"),
        (svg(root="<svg >"), "needs all of xmlns"),
        (b'<!DOCTYPE svg [<!ENTITY a "b">]>' + svg("&a;"), "more than an svg element"),
        (b'<?xml version="1.0"?>' + svg(), "more than an svg element"),
        (svg() + b'<?xml-stylesheet href="a.css"?>', "more than an svg element"),
        (svg("<text><![CDATA[a]]></text>"), "more than an svg element"),
        (svg().decode().encode("utf-16-le"), "more than an svg element"),
        (svg("<g>" * 8 + "</g>" * 8), "too deep"),
        (svg("<g/>" * (MOST_BYTES // 4)), "over 100 kB"),
        (svg()[:-2], "damaged"),
        (svg() * 2, "damaged"),
        (svg("&a;"), "damaged"),
        (svg("a").replace(b">a<", b">\xff<"), "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_any_other_svg_is_refused_with_its_cause(content, cause):
    told = rf"^logo.svg is not a whole JPEG.*, nor an SVG that Backchannel drew: .*{cause}"
    with pytest.raises(Refusal, match=told):
        prepared("logo.svg", content)


def test_a_drawing_is_no_portrait():
    with pytest.raises(ValidationError, match="not a whole JPEG"):
        PortraitField().clean(upload("plan.svg", svg()))
