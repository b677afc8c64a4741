import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

# run.py with its set-up left out, and a `pardner` that takes its time over Ctrl-C.
LAUNCH = """
import runpy, sys
main = runpy.run_path(sys.argv[1])["main"]
main.__globals__.update(install=lambda extras: None, PYTHON=sys.argv[2])
sys.platform = sys.argv[3]
sys.exit(main([]))
"""
SLOW_TO_SAVE = f"""#!{sys.executable}
import time
try:
    print("playing", flush=True)
    time.sleep(60)
except KeyboardInterrupt:
    time.sleep(0.5)
    print("saved")
    raise SystemExit(130)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="it sends Ctrl-C to a process group")
@pytest.mark.parametrize("platform", ["linux", "win32"])
def test_ctrl_c_through_the_launcher_leaves_time_to_save(write, platform):
    program = write("python", SLOW_TO_SAVE)
    program.chmod(0o755)
    launcher = Path(__file__).parents[1] / "run.py"
    with subprocess.Popen(
        [sys.executable, "-c", LAUNCH, launcher, program, platform],
        stdout=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as run:
        assert run.stdout.readline() == "playing\n"
        os.killpg(run.pid, signal.SIGINT)
        assert (run.stdout.read(), run.wait()) == ("saved\n", 130)
