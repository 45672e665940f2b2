"""A virtual screen, whose mouse and keyboard are the X server's own and not Playwright's."""

import contextlib
import os
import shutil
import subprocess

from PIL import ImageGrab

from tests.editors.real.shop import SCREENSHOTS, until


class Desktop:
    def __init__(self, display):
        self.display = display

    @classmethod
    @contextlib.contextmanager
    def started(cls):
        assert shutil.which("Xvfb"), "Xvfb is not installed. Run these tests with `make test-editors`."
        command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1400x1000x24", "-nolisten", "tcp"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                yield cls(f":{server.stdout.readline().strip()}")
            finally:
                server.terminate()

    def xdotool(self, *arguments):
        subprocess.run(["xdotool", *map(str, arguments)], env={**os.environ, "DISPLAY": self.display}, check=True)

    def screenshot(self, name):
        SCREENSHOTS.mkdir(parents=True, exist_ok=True)
        ImageGrab.grab(xdisplay=self.display).save(SCREENSHOTS / f"{name}.png")

    def find(self, colour):
        """The middle of the patch that has this colour, or None."""
        screen = ImageGrab.grab(xdisplay=self.display).convert("RGB")
        patch = screen.point([255 * (level == part) for part in colour for level in range(256)])
        box = patch.convert("L").point(lambda level: level == 255).getbbox()
        return box and ((box[0] + box[2]) // 2, (box[1] + box[3]) // 2)

    def hover(self, colour):
        self.xdotool("mousemove", *until(lambda: self.find(colour)))

    def click(self, colour):
        self.hover(colour)
        self.xdotool("click", 1)
