"""A real Neovim with the set-up that the docs give, driven through its remote commands."""

import contextlib
import json
import subprocess
import tempfile

from tests.editors.real.shop import CHECKOUT, environment, installed, until

INIT = """
    vim.opt.runtimepath:append({plugin})
    vim.lsp.enable("saffron")

    -- In place of the user's picker and message area.
    vim.o.columns, vim.o.lines, vim.o.swapfile = 200, 60, false
    said, asked, choice = {{}}, {{}}, nil
    vim.notify = function(message) table.insert(said, message) end
    trust_questions, trust_answer = {{}}, 4 -- allow
    vim.fn.confirm = function(question)
      table.insert(trust_questions, question)
      return trust_answer
    end
    vim.ui.select = function(items, options, choose)
      table.insert(asked, options.prompt)
      for index, item in ipairs(items) do
        if (options.format_item or tostring)(item):match(choice) then return choose(item, index) end
      end
      choose(nil)
    end
"""
SCREEN = """
    vim.cmd("redraw!")
    local rows = {}
    for row = 1, vim.o.lines do
      local cells = {}
      for column = 1, vim.o.columns do cells[column] = vim.fn.screenstring(row, column) end
      rows[row] = table.concat(cells):gsub("%s+$", "")
    end
    return (table.concat(rows, "\\n"):gsub("\\n~", ""))
"""


class Neovim:
    def __init__(self, program, socket):
        self.remote = [program, "--clean", "--headless", "--server", socket]

    @classmethod
    @contextlib.contextmanager
    def started(cls, version, folder, *first_on_path):
        program, home = installed(f"nvim-{version}", "nvim"), folder.root.parent / "home"
        (home / "config/nvim").mkdir(parents=True)
        (home / "config/nvim/init.lua").write_text(INIT.format(plugin=json.dumps(str(CHECKOUT / "editors/neovim"))))
        with tempfile.TemporaryDirectory() as short:  # a socket's path has a small limit
            command = [program, "--headless", "--listen", socket := f"{short}/nvim"]
            env = environment(home, *first_on_path)
            with subprocess.Popen(command, cwd=folder.root, env=env, stdin=subprocess.DEVNULL) as process:
                try:
                    editor = cls(program, socket)
                    until(lambda: editor.ask("v:vim_did_enter").stdout.strip() == "1")
                    yield editor
                    assert editor.lua("return vim.v.errmsg") == ""
                finally:
                    process.terminate()

    def ask(self, expression):
        command = [*self.remote, "--remote-expr", expression]
        return subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=120)

    def lua(self, code):
        answer = self.ask(
            f"""luaeval('vim.json.encode({{(loadstring(_A)())}})', {json.dumps(code, ensure_ascii=False)})"""
        )
        assert answer.returncode == 0, answer.stderr
        return next(iter(json.loads(answer.stdout)), None)

    def command(self, text):
        self.lua(f"vim.cmd([==[{text}]==])")

    def keys(self, typed):
        self.lua(f"vim.api.nvim_input([==[{typed}]==])")

    def complete(self, start):
        """Open the list in insert mode, and take the offer that starts so."""
        self.keys("<C-x><C-o>")
        listed = "return vim.tbl_map(function(item) return item.abbr end, vim.fn.complete_info().items)"
        found = self.wait(lambda: [at for at, text in enumerate(self.lua(listed), 1) if text.startswith(start)])
        self.keys("<C-n>" * found[0] + "<C-y>")
        self.wait(lambda: start in self.lua("return vim.api.nvim_get_current_line()"))

    def screen(self):
        return self.lua(SCREEN)

    def wait(self, condition):
        return until(condition, lambda: f"{self.screen()}\n{self.lua('return said')}")

    def sees(self, text):
        self.wait(lambda: text in self.screen())

    def hears(self, text):
        self.wait(lambda: any(text in message for message in self.lua("return said")))

    def diagnostics(self):
        found = self.lua("return vim.tbl_map(function(d) return {d.code, d.lnum + 1} end, vim.diagnostic.get(0))")
        return {tuple(each) for each in found}

    def lens(self, line, title):
        self.lua(f"choice = '^{title}'; vim.fn.cursor({line}, 3); vim.lsp.codelens.run()")

    def health(self):
        self.command("checkhealth saffron")
        self.sees("Saffron")
        report = self.screen()
        self.command("bwipeout")
        return report
