"""import-linter holds `import` statements to the layers. This checks the imports that are named in strings."""

import ast
import re
import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[2]
(CONTRACT,) = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["importlinter"]["contracts"]
DEPTH = {name.strip(): depth for depth, layer in enumerate(CONTRACT["layers"]) for name in re.split("[|:]", layer)}
JOINED = {"models", "puzzles"}  # the only folders of one layer that may name each other
REFERENCE = re.compile(r"cpuzzles(?:\.(\w+))?[\w.]*(?::\w*)?")


def upward_references(layer, source):
    """The strings that name a module above this layer, or a function of the package's top level."""
    tree = ast.parse(source)
    texts = [node.value for node in ast.walk(tree) if isinstance(node, ast.Constant) and isinstance(node.value, str)]
    for text in texts:
        if (match := REFERENCE.fullmatch(text)) and text not in ("cpuzzles", "cpuzzles:__version__"):
            target = match[1] or ("api" if ":" in text else layer)
            if target in DEPTH and target != layer and DEPTH[target] <= DEPTH[layer] and {target, layer} != JOINED:
                yield text


def test_an_upward_reference_is_seen():
    source = 'Lazy("cpuzzles:count"), Lazy(f"cpuzzles.engines.cpsat:{name}"), Lazy("cpuzzles.kit.model:Model")'
    assert set(upward_references("puzzles", source)) == {"cpuzzles:count", "cpuzzles.engines.cpsat:"}


def test_every_folder_has_a_layer():
    assert {path.parent.name for path in ROOT.glob("cpuzzles/*/__init__.py")} == set(DEPTH)


def test_no_lazy_import_runs_upward():
    files = [(path.relative_to(ROOT / "cpuzzles").parts[0], path) for path in ROOT.glob("cpuzzles/*/**/*.py")]
    files += [("models", path) for path in ROOT.glob("models/**/*.py")]
    found = {str(path): list(upward_references(layer, path.read_text("utf-8"))) for layer, path in files}
    assert {path: texts for path, texts in found.items() if texts} == {}


def lazy_targets(module, source):
    """Each "module:name" in this source, with `__name__` and the module's own string constants filled in."""
    tree, known = ast.parse(source), {"__name__": module}

    def text(node):
        if isinstance(node, ast.JoinedStr):
            return "".join(map(text, node.values))
        if isinstance(node, ast.FormattedValue):
            return known.get(ast.unparse(node.value), "?")
        return str(node.value) if isinstance(node, ast.Constant) else "?"

    for node in tree.body:
        if isinstance(node, ast.Assign):
            known[ast.unparse(node.targets[0])] = text(node.value)
    nodes = {node for node in ast.walk(tree) if isinstance(node, ast.JoinedStr | ast.Constant)}
    strings = map(text, nodes.difference(*(node.values for node in nodes if isinstance(node, ast.JoinedStr))))
    return {string for string in strings if re.fullmatch(r"cpuzzles\.[\w.]+:\w+", string)}


def test_every_lazy_import_names_something():
    """mypy can't follow them, and some run only on a rare path."""
    sources = {}
    for path in [*ROOT.glob("cpuzzles/**/*.py"), *ROOT.glob("models/**/*.py")]:
        module = ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
        sources[re.sub("^models", "cpuzzles.models", module)] = path.read_text("utf-8")
    users = [module for module, source in sources.items() if re.search(r'[\w}]:\w+"', source)]
    targets = [target.split(":") for module in users for target in lazy_targets(module, sources[module])]
    assert len(targets) > 100
    defined = r"(?m)^(?:def |class |from .* import )?(?:\w+, )*{}\b"
    assert [(home, name) for home, name in targets if not re.search(defined.format(name), sources.get(home, ""))] == []


def test_only_minesweeper_reads_its_own_fields_of_a_result():
    """Other code asks for `result.forced`, the cells that are the same in every solution."""
    readers = {
        path.relative_to(ROOT / "cpuzzles").as_posix()
        for path in ROOT.glob("cpuzzles/**/*.py")
        if "minesweeper" not in path.parts and re.search(r"\.(safe|mines)\b", path.read_text("utf-8"))
    }
    assert {path for path in readers if not path.startswith(("web/", "cli/play"))} == {"kit/events.py", "kit/result.py"}
