"""MediaWiki as Debian packages it, on SQLite and PHP's own server, with a small staff handbook.

mediawiki_site.py fill FOLDER
mediawiki_site.py serve FOLDER PORT
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

WIKI = Path(sys.prefix, "usr/share/mediawiki")
PAGES = {
    "Main Page": "Welcome to the staff handbook.\n* [[Onboarding]]\n* [[Travel policy]]\n* [[Coffee machine]]",
    "Onboarding": "Your first week.\n== Laptop ==\nCollect it from reception.\n== Badge ==\nBring a photo.",
    "Travel policy": "Take the train for trips under five hours.\n[[Category:Policies]]",
    "Holiday policy": "Everyone has 28 days a year.\n[[Category:Policies]]",
    "Expenses": "Hand in receipts within a month. See the [[Travel policy]].\n[[Category:Policies]]",
    "Coffee machine": "Descale it every Friday.",
    "Old fax numbers": "Nobody uses these any more.",
    "Category:Policies": "Rules that apply to all staff.",
}


def maintain(script, *arguments):
    subprocess.run(["php", WIKI / f"maintenance/{script}.php", *arguments], check=True, stdout=subprocess.DEVNULL)


def configure(folder):
    os.environ.update(MW_CONFIG_FILE=str(Path(__file__).with_name("mediawiki_settings.php")), WIKI_DATA=str(folder))


def fill(folder):
    with tempfile.TemporaryDirectory() as scratch:
        database = ["--dbtype=sqlite", "--dbname=wiki", f"--dbpath={scratch}", f"--confpath={scratch}"]
        maintain("install", *database, "--skins=Vector", "--pass=admin-pass-123", "Handbook", "Admin")
        (folder / "data.sqlite3").write_bytes(Path(scratch, "wiki.sqlite").read_bytes())
        configure(folder)
        maintain("createAndPromote", "Bob", "bob-pass-123")
        for title, text in PAGES.items():
            Path(scratch, f"{title}.txt").write_text(text)
        files = [Path(scratch, f"{title}.txt") for title in PAGES]
        maintain("importTextFiles", "--user=Admin", "--summary=First draft", "--overwrite", "--rc", *files)
        maintain("runJobs")
        maintain("rebuildtextindex")


if __name__ == "__main__":
    task, folder, *rest = sys.argv[1:]
    if task == "fill":
        fill(Path(folder))
    else:
        configure(folder)
        os.environ["PHP_CLI_SERVER_WORKERS"] = "4"
        os.execvp("php", ["php", "-S", f"127.0.0.1:{rest[0]}", "-t", WIKI])
