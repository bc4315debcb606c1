"""Using one text for several parts or steps, whose names are made in a loop."""

import re

from quizgen.core.errors import AuthorError, suggestion

_PLACEHOLDER = re.compile(r"<<.*?>>|<%.*?%>", re.DOTALL)
# Quoted words, attributes and keywords look like names, so they are matched first and kept.
_TOKEN = re.compile(r"""'[^']*'|"[^"]*"|[.|] *\w+|[(,] *\w+ *=(?!=)|(?P<name>\w+)""")


def renamed(text: str, /, **names: str) -> str:
    """The text with other names in its placeholders: `renamed("<<x[0]>>", x="mean_2")`."""
    for old, new in names.items():
        if not (isinstance(new, str) and new.isidentifier()):
            raise AuthorError(
                f"renamed takes names, and {new!r:.40} is not one. To give {old} a value, write "
                f"Text(text, {old}=…)."
            )
    used = [t["name"] for one in _PLACEHOLDER.findall(text) for t in _TOKEN.finditer(one)]
    if unused := [old for old in names if old not in used]:
        hint = suggestion(unused[0], list(filter(None, used)))
        raise AuthorError(f"no placeholder of this text uses the name '{unused[0]}'.{hint}")

    def rename(placeholder: re.Match[str]) -> str:
        return _TOKEN.sub(lambda token: names.get(token["name"], token[0]), placeholder[0])

    return _PLACEHOLDER.sub(rename, text)
