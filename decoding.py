"""The one way in which a user's bytes become text."""

import webencodings


def decode(data: bytes, errors: str = "strict") -> tuple[str, str]:
    """The text, and its encoding: UTF-8, unless a byte-order mark says UTF-16."""
    text, encoding = webencodings.decode(data, "utf-8", errors)
    return text, encoding.codec_info.name
