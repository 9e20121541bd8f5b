"""The files in which other programs keep nonograms."""

from cpuzzles.kit import Form, Lazy

_HERE = f"{__name__}.reading"
refuse_if_turned = Lazy(f"{_HERE}:refuse_if_turned")

FORMS = (
    Form("mk", Lazy(f"{_HERE}:has_mk_rows"), Lazy(f"{_HERE}:read_mk_rows")),
    Form("mk", Lazy(f"{_HERE}:is_mk"), Lazy(f"{_HERE}:read_rows_first"), takes="file"),
    Form("cwd", Lazy(f"{_HERE}:is_cwd"), Lazy(f"{_HERE}:read_rows_first"), takes="file"),
    Form("nin", Lazy(f"{_HERE}:is_nin"), Lazy(f"{_HERE}:read_nin"), takes="file"),
    Form("non", Lazy(f"{_HERE}:is_non"), Lazy(f"{_HERE}:read_non"), takes="file"),
    Form("webpbn", Lazy(f"{_HERE}:is_webpbn"), Lazy(f"{_HERE}:read_webpbn"), takes="file"),
    Form("lists", Lazy(f"{_HERE}:has_lists"), Lazy(f"{_HERE}:read_lists"), takes="file"),
    Form("lists", Lazy(f"{_HERE}:has_lists_in_record"), Lazy(f"{_HERE}:read_record"), takes="record"),
    Form("columns-first", None, Lazy(f"{_HERE}:read_columns_first"), takes="file"),
)
