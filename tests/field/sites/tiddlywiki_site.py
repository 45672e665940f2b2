"""TiddlyWiki on its own Node.js server, with a gardener's notebook. It has no accounts.

tiddlywiki_site.py fill FOLDER
tiddlywiki_site.py serve FOLDER PORT
"""

import json
import sqlite3
import sys
from pathlib import Path

from programs import restart_at_each_reset

TIDDLERS = [
    ("$:/SiteTitle", "", "Garden notebook"),
    ("$:/SiteSubtitle", "", "notes from plot 14"),
    ("$:/DefaultTiddlers", "", "Welcome"),
    ("Welcome", "", "Start with the [[Sowing calendar]] or read about [[Compost]]."),
    ("Sowing calendar", "Planning", "|!Crop |!Month |\n|[[Tomatoes]] |March |\n|[[Carrots]] |April |"),
    ("Tomatoes", "Vegetables", "Pinch out the side shoots every week."),
    ("Carrots", "Vegetables", "Thin the seedlings to five centimetres."),
    ("Raspberries", "Fruit", "Cut the old canes down in autumn."),
    ("Compost", "Soil", "Turn the heap once a month."),
    ("Old shopping list", "Planning", "Twine, labels and a new trowel."),
]
WIKI = {
    "plugins": ["tiddlywiki/tiddlyweb", "tiddlywiki/filesystem"],
    "themes": ["tiddlywiki/vanilla", "tiddlywiki/snowwhite"],
}


def fill(folder):
    sqlite3.connect(folder / "data.sqlite3").close()  # restore.py expects one
    (folder / "files/tiddlywiki.info").write_text(json.dumps(WIKI))
    (folder / "files/tiddlers").mkdir()
    for day, (title, tags, text) in enumerate(TIDDLERS, 1):
        date = f"202503{day:02}120000000"
        fields = f"title: {title}\ntags: {tags}\ncreated: {date}\nmodified: {date}\ntype: text/vnd.tiddlywiki"
        (folder / f"files/tiddlers/{day}.tid").write_text(f"{fields}\n\n{text}")


if __name__ == "__main__":
    task, folder, *rest = sys.argv[1:]
    if task == "fill":
        fill(Path(folder))
    else:
        program = Path(sys.prefix, "node_modules/tiddlywiki/tiddlywiki.js")
        command = ["node", program, ".", "--listen", "host=127.0.0.1", f"port={rest[0]}"]
        restart_at_each_reset(Path(folder), command, f"http://127.0.0.1:{rest[0]}/status")
