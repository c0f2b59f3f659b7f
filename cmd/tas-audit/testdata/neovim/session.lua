-- Makes a typo in the example, fixes it, follows the ID and renames it. The argument is the manual's set-up.
assert(loadstring(arg[1]))()

---@param what string
---@param holds fun(): boolean
local function await(what, holds)
  assert(vim.wait(30000, holds, 10), "gave up waiting for " .. what)
end

---@return vim.Diagnostic?
local function first_error()
  return vim.diagnostic.get(0, { severity = vim.diagnostic.severity.ERROR })[1]
end

---@param text string
---@return boolean
local function line_has(text)
  return vim.api.nvim_get_current_line():find(text, 1, true) ~= nil
end

vim.cmd.edit("docs/prd.md")
await("the server", function()
  return #vim.lsp.get_clients({ bufnr = 0 }) == 1
end)

vim.fn.search("| PG-02 |")
vim.cmd("substitute/BR-004/BR-040/")
await("the diagnostic", function()
  return first_error() ~= nil
end)
local typo = assert(first_error(), "the diagnostic is gone")
local marked = vim.api.nvim_buf_get_text(0, typo.lnum, typo.col, typo.end_lnum, typo.end_col, {})[1]
assert(marked == "BR-040", "the diagnostic is on " .. marked)

vim.api.nvim_win_set_cursor(0, { typo.lnum + 1, typo.col })
vim.lsp.buf.code_action({ apply = true })
await("the quick fix", function()
  return line_has("BR-003, BR-004 |") and first_error() == nil
end)

vim.api.nvim_win_set_cursor(0, { typo.lnum + 1, typo.col })
vim.lsp.buf.definition()
await("the definition", function()
  return vim.fn.expand("%:t") == "brd.md" and #vim.lsp.get_clients({ bufnr = 0 }) == 1
end)
assert(vim.fn.expand("<cWORD>") == "BR-004", "the cursor is on " .. vim.fn.expand("<cWORD>"))

vim.lsp.buf.rename("BR-044")
await("the rename", function()
  return line_has("| BR-044 |")
end)
vim.cmd.wall()
