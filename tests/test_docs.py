import re
import shutil
import tomllib

import pytest


@pytest.mark.parametrize("page", ["README.md", "docs/api.md", "docs/history.md"])
def test_python_examples_run(samples, tmp_path, monkeypatch, capsys, page):
    examples = re.findall(
        r"```python\n(.*?)```", (samples.parent / page).read_text("utf-8"), re.DOTALL
    )
    shutil.copytree(samples, tmp_path / "data")
    monkeypatch.chdir(tmp_path)
    assert examples
    for example in examples:
        exec(example, {})
        assert capsys.readouterr().out


def test_the_architecture_page_lists_the_layers_in_order(samples):
    root = samples.parent
    page = (root / "docs/architecture.md").read_text("utf-8")
    contracts = tomllib.loads((root / "pyproject.toml").read_text("utf-8"))["tool"]["importlinter"]
    listed = re.findall(r"^\| `(\w+)(?:/|\.py)` \|", page, re.MULTILINE)
    assert [*listed, "__main__"] == contracts["contracts"][0]["layers"][::-1]
