"""Syncthing, with three folders and two devices that never connect. Discovery, relays and reports are off.

syncthing_site.py fill FOLDER
syncthing_site.py serve FOLDER PORT
"""

import os
import sqlite3
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

from programs import restart_at_each_reset

PROGRAM = Path(sys.prefix, "bin/syncthing")
DEVICES = {
    "Kitchen tablet": "P56IOI7-MZJNU2Y-IQGDREY-DM2MGTI-MGL3BXN-PQ6W5BM-TBBZ4TJ-XZWICQ2",
    "Old phone": "AIR6LPZ-7K4PTTV-UXQSMUU-CPQ5YWH-OEDFIIQ-JUG777G-2YQXXR5-YD6AWQR",
}
FOLDERS = {"Documents": [], "Photos": ["Old phone"], "Recipes": ["Kitchen tablet"]}
OPTIONS = {
    "listenAddress": "tcp://127.0.0.1:0",
    "urAccepted": "-1",
    "autoUpgradeIntervalH": "0",
    "stunKeepaliveStartS": "0",
    **dict.fromkeys(["globalAnnounceEnabled", "localAnnounceEnabled", "relaysEnabled", "natEnabled"], "false"),
    **dict.fromkeys(["crashReportingEnabled", "startBrowser", "setLowPriority"], "false"),
}


def fill(folder):
    sqlite3.connect(folder / "data.sqlite3").close()  # restore.py expects one
    files = folder / "files"
    generate = [PROGRAM, "generate", f"--home={files}/config", "--no-port-probing"]
    subprocess.run(generate, check=True, stdout=subprocess.DEVNULL)
    tree = ElementTree.parse(files / "config/config.xml")
    config = tree.getroot()
    options = config.find("options")
    for name, value in OPTIONS.items():
        options.find(name).text = value
    for notice in options.findall("unackedNotificationID"):
        options.remove(notice)
    config.find("device").set("name", "Study laptop")
    for name, identifier in DEVICES.items():
        ElementTree.SubElement(config, "device", id=identifier, name=name)
    for label, devices in FOLDERS.items():
        (files / label / ".stfolder").mkdir(parents=True)
        (files / label / "notes.txt").write_text(f"{label} of the household\n")
        shared = ElementTree.SubElement(config, "folder", id=label.lower(), label=label, path=f"~/{label}")
        for name in devices:
            ElementTree.SubElement(shared, "device", id=DEVICES[name])
    tree.write(files / "config/config.xml")


if __name__ == "__main__":
    task, folder, *rest = sys.argv[1:]
    if task == "fill":
        fill(Path(folder))
    else:
        address = f"127.0.0.1:{rest[0]}"
        command = [PROGRAM, "serve", "--home=config", f"--gui-address={address}", "--no-upgrade"]
        # Without STMONITORED, the program starts the server as a child, which would outlive it.
        environment = {**os.environ, "HOME": f"{folder}/run", "STMONITORED": "yes"}
        restart_at_each_reset(Path(folder), command, f"http://{address}/rest/noauth/health", env=environment)
