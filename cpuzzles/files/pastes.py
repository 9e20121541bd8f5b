"""What posts, chats, consoles and exercise sites put around a grid."""

import re
import unicodedata
from contextlib import suppress

_TAG = r"(?:\[/?code\]|</?(?:pre|code)>)"
_QUOTED = re.compile(r" *+(?:>(?!!) ?)++")  # as in mail and Markdown; also Python's prompt
_INLINE_MARKUP = re.compile(rf"{_TAG}|`", re.IGNORECASE)
_TRIPLE_QUOTES = re.compile(r"""^\s*(\w+\s*=\s*)?(\"\"\"|''')|(\"\"\"|''')\s*$""")
_SPOILER = re.compile(r"\|\| ?([^|\s]+) ?\|\||>! ?([^!\s]+) ?!<")  # Discord's and Reddit's
_EMOJI_NAME = re.compile(r":([a-z_]{3,40}):")

LINE_BREAK = re.compile("<br ?/?>", re.IGNORECASE)
SECOND_PROMPT = re.compile(r"^\.\.\. (?=\s*[][])")  # Python's, inside a list
FENCE = re.compile(rf"""\s*(```\w*|~~~|{_TAG}+|Out ?\[\d+\]:|(\w+\s*=\s*)?(\"\"\"|''')\\?)\s*""", flags=re.IGNORECASE)
# An example on LeetCode is `Input: board = [...], click = [3, 0]`, and then its output and an explanation.
EXERCISE_INPUT = re.compile(r"\W*Input:[\s*]*(?=\w+ =)")
EXERCISE_OUTPUT = re.compile(r"\W*(Output|Explanation):")


def unquoted(line: str) -> str:
    return line[marks.end() :] if (marks := _QUOTED.match(line)) else line


def without_markup(line: str) -> str:
    if line.startswith("{"):  # a label in JSON stays as it is
        return line
    line = _INLINE_MARKUP.sub("", line)
    if line.count('"""') == 1 or "'''" in line:
        line = _TRIPLE_QUOTES.sub("", line)
    if "||" in line or ">!" in line:
        shown = _SPOILER.sub(lambda cell: cell[1] or cell[2], line)
        line = line if "|" in shown and "||" in line else shown  # between other bars, two are a thick line
    return (
        _EMOJI_NAME.sub(_emoji, line)
        if line.count(":") > 1 and not re.search("[a-z]", _EMOJI_NAME.sub("", line))
        else line
    )


def _emoji(code: re.Match[str]) -> str:
    name = {"boom": "collision symbol"}.get(code[1], code[1].replace("_", " "))
    for prefix in "digit ", "large ", "":
        with suppress(KeyError):
            return unicodedata.lookup(prefix + name)
    return code[0]
