import re
import shutil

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
