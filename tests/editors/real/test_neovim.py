import shutil

import pytest

from tests.editors.real.neovim import Neovim
from tests.editors.real.shop import FILE, HELD, LINES, PROPOSAL, RECORDING, SAFFRON

pytestmark = pytest.mark.parametrize("version", ["0.11", "0.12"])


def test_from_a_drifted_page_to_an_accepted_heal(version, shop):
    with Neovim.started(version, shop) as nvim:
        nvim.command(f"edit {FILE}")
        nvim.wait(lambda: nvim.diagnostics() == {("stale", LINES["stale"]), ("held", LINES["held"])})
        nvim.sees("✓ Recorded | Run")

        nvim.lens(LINES["pay"], "Run")
        nvim.sees("● Heal proposed | Diff (1 change) | Accept")
        nvim.lua(f"vim.fn.cursor({LINES['healed']}, 6); vim.lsp.buf.hover()")
        nvim.sees('+     click button "Place your order"')
        nvim.sees('-     click button "Place order"')
        assert "Place your order" not in str(shop.read(RECORDING)["steps"][3]["actions"])

        nvim.lens(LINES["pay"], "Accept")
        nvim.hears('Accepted "Pay by card"')
        nvim.wait(lambda: "Heal proposed" not in nvim.screen())
        assert shop.read(RECORDING)["steps"][3]["actions"][0]["target"]["name"] == "Place your order"
        assert not (shop.root / PROPOSAL).exists()

        # An unsaved edit, and a decision made in a terminal, reach the lenses too.
        nvim.command("%s/Redeem voucher/Add voucher/")
        nvim.wait(lambda: "△ Stale" not in nvim.screen())
        shop.saffron("reject", HELD)
        nvim.sees("○ Not recorded")


def test_the_command_acts_on_the_scenario_under_the_cursor(version, shop):
    held = (shop.root / HELD).read_bytes()
    with Neovim.started(version, shop) as nvim:
        nvim.command(f"edit +{LINES['held']} {FILE}")
        nvim.sees("Recording proposed, held")
        nvim.command("Saffron reject")
        nvim.hears('Rejected the proposal for "Read about delivery"')
        nvim.command("Saffron accept")
        nvim.hears("has no pending proposal")

        (shop.root / HELD).parent.mkdir(exist_ok=True, parents=True)
        shop.write(HELD, held)
        nvim.sees("Recording proposed, held")
        nvim.lua("choice = 'Cancel'; vim.cmd('Saffron accept')")
        nvim.wait(lambda: "insensitive check" in str(nvim.lua("return asked")))
        nvim.command("Saffron diff")
        nvim.sees('click link "Delivery"')
        assert nvim.lua("return vim.wo.diff and vim.fn.winnr('$')") == 2
        nvim.lua("choice = 'Accept anyway'; vim.cmd('Saffron accept')")
        nvim.wait(lambda: nvim.lua("return vim.fn.tabpagenr('$')") == 1)
        assert shop.files(".saffron/cache/*/read-about-delivery.json")

        nvim.command("Saffron run sideways")
        nvim.hears("It takes headed, replay, rerecord")
        assert nvim.lua("return vim.fn.getcompletion('Saffron r', 'cmdline')") == ["record", "reject", "rest", "run"]
        nvim.command("Saffron run replay")
        nvim.hears('"Read about delivery" passed')
        assert [each["name"] for each in shop.report["scenarios"]] == ["Read about delivery"]


def test_saffron_files_are_highlighted_and_the_program_is_looked_for_in_order(version, shop, tmp_path):
    (tmp_path / "bin").mkdir()
    shutil.move(shop.root / ".venv", tmp_path / "venv")
    with Neovim.started(version, shop, tmp_path / "bin") as nvim:
        nvim.command("edit features/refund.saffron")
        nvim.hears("pip install")
        places = {(1, 1): "Heading", (2, 13): "Set", (3, 5): "Keyword", (3, 20): "String", (5, 4): "Tag"}
        for (line, column), group in places.items():
            assert nvim.lua(f"return vim.fn.synIDattr(vim.fn.synID({line}, {column}, 1), 'name')") == f"saffron{group}"
        assert "ERROR Saffron was not found" in nvim.health()

        (tmp_path / "bin/saffron").symlink_to(SAFFRON)
        assert "from PATH" in nvim.health()
        shutil.move(tmp_path / "venv", shop.root / ".venv")
        assert "from the project's .venv" in nvim.health()
        nvim.lua("vim.g.saffron_path = 'tools/none'")
        assert "no such program" in nvim.health()
        nvim.lua("vim.g.saffron_path = '../bin/saffron'; vim.cmd.edit()")
        nvim.sees("Replay only")
        report = nvim.health()
        assert ("from vim.g.saffron_path" in report, "ERROR" in report, "WARNING" in report) == (True, False, False)


def test_a_projects_own_program_starts_only_once_it_is_trusted(version, shop):
    started = shop.root / "started"
    (shop.root / ".venv/bin/saffron").unlink()
    shop.write(".venv/bin/saffron", f'#!/bin/sh\ntouch "{started}"\nexec "{SAFFRON}" "$@"\n').chmod(0o755)
    with Neovim.started(version, shop) as nvim:
        nvim.lua("trust_answer = 1")  # ignore
        nvim.command(f"edit {FILE}")
        nvim.hears("which you have not trusted")
        nvim.health()
        nvim.lua("vim.g.saffron_path = '.venv/bin/saffron'")
        nvim.health()
        assert (nvim.lua("return #trust_questions"), started.exists()) == (2, False)
    shutil.rmtree(shop.root.parent / "home")
    with Neovim.started(version, shop) as nvim:
        nvim.command(f"edit {FILE}")
        nvim.sees("✓ Recorded | Run")
        assert (nvim.lua("return #trust_questions"), started.exists()) == (1, True)


def test_a_cucumber_project_is_left_alone(version, folder):
    (folder.root / "saffron.config.json").unlink()
    folder.write("features/a.feature", "Feature: A\n")
    with Neovim.started(version, folder) as nvim:
        nvim.command("edit features/a.feature")
        assert "No file of a Saffron project is open" in nvim.health()
        assert nvim.lua("return {vim.bo.filetype, #said, #vim.lsp.get_clients()}") == ["cucumber", 0, 0]
