"""Takes the picture of the page: `make docs`."""

import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        command = [str(Path(sys.executable).with_name("guesstree")), "serve", "--port", "0", "--db", f"{folder}/none"]
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server, sync_playwright() as playwright:
            try:
                (url,) = re.findall(r"http://\S+/", next(iter(server.stderr or ())))
                page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
                page.set_viewport_size({"width": 960, "height": 400})
                page.goto(f"{url}#guess=tarse&feedback=bybbg")
                page.get_by_role("region", name="Other good guesses").get_by_role("listitem").first.wait_for()
                page.screenshot(path=Path(__file__).with_name("page.png"), full_page=True)
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
