-- Where a buffer's project is, and which `saffron` serves it.
local M = {}

M.INSTALL = "Install it in the project's .venv or on PATH with `pip install <your Saffron checkout>`, "
  .. "or set vim.g.saffron_path."

--- By the marks that the server goes by. A Cucumber project has none.
function M.root(buffer)
  local file = vim.api.nvim_buf_get_name(buffer)
  if file == "" or vim.bo[buffer].buftype ~= "" then
    return nil
  end
  local beside_features = function(name, folder)
    return name == ".saffron" and vim.uv.fs_stat(folder .. "/features") ~= nil
  end
  return vim.fs.root(file, "saffron.config.json")
    or vim.fs.root(file, beside_features)
    or (vim.bo[buffer].filetype == "saffron" and (vim.fs.root(file, "features") or vim.fs.dirname(file)) or nil)
end

local declined = {}

--- A project may come with any program in it, so Neovim asks before one is started, and remembers the answer.
local function is_trusted(folder)
  if not declined[folder] then
    vim.fn.mkdir(vim.fn.stdpath("state"), "p")
    declined[folder] = not vim.secure.read(folder)
  end
  return not declined[folder]
end

local function untrusted(folder)
  local advice = "Saffron was not started from %s, which you have not trusted. Restart Neovim to be asked again "
    .. "(after `:trust ++remove` on that folder, if you denied it), or set vim.g.saffron_path to an absolute path."
  return nil, advice:format(folder)
end

--- The project's own .venv, then those above it in the same repository.
local function in_venv(root)
  local inside = vim.fn.has("win32") == 1 and "/.venv/Scripts/saffron.exe" or "/.venv/bin/saffron"
  local top = vim.fs.root(root, ".git") or root
  for folder in vim.fs.parents(root .. "/file") do
    if vim.fn.executable(folder .. inside) == 1 then
      return folder .. inside, folder .. "/.venv"
    elseif folder == top then
      return nil
    end
  end
end

--- Returns the program and where it came from, or nil and what to do.
function M.find(root)
  local setting = vim.g.saffron_path
  if type(setting) == "string" and setting ~= "" then
    local path = setting:find("[/\\]") and vim.fs.normalize(setting) or setting
    if setting:find("[/\\]") and vim.fn.isabsolutepath(path) == 0 then
      path = vim.fs.normalize(vim.fs.joinpath(root, path))
      if vim.fs.relpath(root, path) and vim.fn.executable(path) == 1 and not is_trusted(root) then
        return untrusted(root)
      end
    end
    if vim.fn.executable(path) == 1 then
      return vim.fn.exepath(path), "vim.g.saffron_path"
    end
    return nil, ('vim.g.saffron_path is "%s", and there is no such program.'):format(setting)
  end
  local own, venv = in_venv(root)
  if own and is_trusted(venv) then
    return own, "the project's .venv"
  elseif vim.fn.executable("saffron") == 1 then
    return vim.fn.exepath("saffron"), "PATH"
  elseif own then
    return untrusted(venv)
  end
  return nil, "Saffron was not found. " .. M.INSTALL
end

return M
