import subprocess
import sys


def test_a_program_without_logging_sees_a_repeated_warning_once():
    program = "from maui.support.messages import warn_alike\nfor m in 'aab': warn_alike('kind', m)"
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert run.stderr.split() == ["a", "b"]
