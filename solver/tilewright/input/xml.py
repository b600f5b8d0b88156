"""XML, parsed safely and within the limits."""

from typing import Any
from xml.etree.ElementTree import Element, ParseError, TreeBuilder
from xml.parsers.expat import ErrorString

from charset_normalizer.utils import any_specified_encoding
from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from . import limits
from .errors import InputError
from .text import decode


class _ShallowTreeBuilder(TreeBuilder):
    _depth = 0

    def start(self, tag: Any, attributes: Any, /) -> Element:
        self._depth += 1
        limits.check_nesting(self._depth)
        return super().start(tag, attributes)

    def end(self, tag: str, /) -> Element:
        self._depth -= 1
        return super().end(tag)


def parse_xml(content: bytes) -> Element:
    limits.check_items(sum(map(content.count, b"<>=\"'&")))
    # Given the bytes, the parser would refuse Shift JIS, UTF-32 and files that an editor re-saved.
    declaration = content[: content.find(b"?>") + 1]
    is_unmarked_utf_16 = content.startswith((b"<\0?\0", b"\0<\0?"))
    text = content if is_unmarked_utf_16 else decode(content, any_specified_encoding(declaration))
    parser = DefusedXMLParser(target=_ShallowTreeBuilder(), forbid_dtd=True)
    try:
        parser.feed(text.lstrip())
        root: Element = parser.close()
    except DefusedXmlException:
        cause = "the XML defines a document type, whose entities could pass any limit"
        raise InputError(cause, "Take out the <!DOCTYPE>.") from None
    except InputError:
        raise
    except (LookupError, ValueError):
        raise InputError("the XML is not in its declared encoding", "Save it as UTF-8.") from None
    except ParseError as error:
        cause = f"this is not valid XML: {ErrorString(error.code)}"
        raise InputError(cause, "Save or fetch it again.", line=error.position[0]) from None
    return root
