"""What a puzzle says about its input: the forms that it may be written in."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import TYPE_CHECKING, Any, Literal, Self, cast

if TYPE_CHECKING:
    from cpuzzles.files.rows import Paragraph, Row
    from cpuzzles.files.source import Source

DOUBTFUL = 0.5  # an answer of `recognises`: the sheet has this form's shape, but something in it is wrong
SWITCHES = dict.fromkeys(("yes", "true", "on", ""), True) | dict.fromkeys(("no", "false", "off"), False)  # of a setting


@dataclass
class Sheet:
    """One puzzle's share of the input, without the comments, labels and drawn lines around it."""

    rows: list[list[str]] = field(default_factory=list)  # tokens. An empty cell of a table is ""
    title: str | None = None
    settings: list[tuple[str, str]] = field(default_factory=list)  # from lines such as `mines: 10`
    header: tuple[int, ...] = ()  # the numbers of a size line
    text: str = ""  # the same lines as they were written
    data: dict[str, Any] = field(default_factory=dict)  # a JSON object
    options: Mapping[str, Any] = field(default_factory=dict)  # the puzzle's own, such as `--mines`
    _: KW_ONLY
    # Where it all came from. Only cpuzzles' own forms use these.
    source: "Source" = field(default=cast("Source", None), repr=False)
    paragraph: "Paragraph" = field(default=cast("Paragraph", None), repr=False)
    lines: "list[Row]" = field(default_factory=list, repr=False)  # one for each row
    header_lines: "list[Row]" = field(default_factory=list, repr=False)
    has_edges: bool = True  # false if it was cut from a table in which empty rows and columns may belong to it
    # What each trial reading gave, so that none is made twice.
    outcomes: dict[object, Any] = field(default_factory=dict, init=False, repr=False, compare=False)

    @property
    def header_text(self) -> str:
        return " ".join(cell for line in self.header_lines for cell in line.filled)

    def setting(self, name: str) -> str | None:
        return dict(self.settings).get(name)

    def remark(self, words: str) -> None:
        """Tell the user something about this sheet's first line."""
        self.source.remark(self.lines[0].number, words)


@dataclass(frozen=True)
class Form:
    """One way of writing a puzzle. Its name is a value of `--from` and, if it has `write`, of `show --to`.

    A file can often be cut into sheets in several ways. The reader offers each in turn, and takes the first that a form
    `recognises` as one whole puzzle. So `recognises` must have no side effects.
    """

    name: str
    recognises: Callable[[Sheet], object] | None  # without it, the form is read only when `--from` names it
    read: Callable[[Sheet], Any]  # an instance, or an iterator of instances and InputErrors
    write: Callable[[Any], str] | None = None
    _: KW_ONLY
    takes: Literal["rows", "line", "record", "file"] = "rows"

    # The first form that takes rows also says what the puzzle's rows look like.
    is_token: Callable[[str], object] | None = None  # tells rows from titles. By default, any word may be a token
    is_setting: Callable[[str], object] | None = None  # given a name in lower case, such as "mines"
    any_height: bool = False  # without a header, nothing shows how many rows a puzzle has
    widest: int = 20_000  # cells on one line
    on_words: Callable[[Sheet], None] | None = None  # sees each title or comment, and may remark on it

    def __str__(self) -> str:
        return self.name


class FormNames(tuple[str, ...]):
    """The names of some forms, each once. The forms themselves stay at hand, as `listed`."""

    listed: tuple[Form | str, ...]

    def __new__(cls, forms: Iterable[Form | str] = ()) -> Self:
        listed = tuple(forms)
        names = super().__new__(cls, dict.fromkeys(filter(None, map(str, listed))))
        names.listed = listed
        return names
