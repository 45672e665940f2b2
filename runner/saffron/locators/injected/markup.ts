const ALERT = ".alert, .toast, .flash-message, .messages > li";

// The last resort: class names and ids that pages and libraries use where they give a thing no role.
export const MARKUP = {
  alert: ALERT,
  anyMessage: `[role=alert], [role=status], ${ALERT}`,
  banner: "[id*=banner i], [class$=banner i], .banner, [aria-label*=banner i]",
  clearer:
    "[class*=clear-icon i], [class*=__clear], [class*=-clear]:not([class*=allow], .clearfix), [class*=clearIndicator]",
  remover: "[class*=close i], [class*=remove i], [class*=delete i]",
  card: ".card, .MuiCard-root, .ant-card, .el-card",
  dialog: ".modal, .dialog, .popup",
  footer: "#footer, .footer",
  head: "header, hgroup, [class$=-header], [class$=__header], [class$=-heading]",
  header: "#header, .site-header, .navbar",
  menu: ".menu, #menu, .dropdown-menu",
  sidebar: "[id*=sidebar i], [class*=sidebar i]",
  codeEditor: ".CodeMirror, .cm-editor, .monaco-editor, .ace_editor",
  codeLine: ".CodeMirror-line, .cm-line, .view-line, .ace_line",
  dropdown: ".dropdown, .select2-selection, .choices",
  dropZone: ".dropzone",
  error: "[class*=error i], [class*=invalid i], [class*=danger i]",
  nextMonth: "[class*=next i]:not([class*=super], [class*=year]), .arrow-right",
  previousMonth: "[class*=prev i]:not([class*=super], [class*=year]), .arrow-left",
  opener: "[aria-haspopup]:not([aria-haspopup=false])",
  pagination: "[class*=pagina i], .pager",
  picked: ".ant-select-item-option-selected, .selected.active, .checked, .is-selected",
  placeholder:
    '[class*=placeholder i]:not(.el-select__placeholder), .el-select__placeholder.is-transparent, .default.text, [id$=placeholder], [data-placeholder=""]',
  popup: ".ant-select-dropdown, .dropdown-menu, .menu.visible, .select2-results",
  // These hide their overflow and scroll by script.
  scroller: ".ps, [class*=virtual-list], [role=listbox], :is([role=grid], [role=treegrid]) *",
  success:
    "[class*=success i], [class*=positive i], [data-type=success], [data-variant=success], [data-status=success]",
  suggestions: ["suggest", "autocomplete", "typeahead", "results"]
    .map((word) => `[class*=${word} i], [id*=${word} i]`)
    .join(),
  title: "[class*=title i], [class*=header i], [class*=heading i]",
  toolbar: "[class*=toolbar i]",
  // Beside the select that it stands in for, a widget may list what is chosen, and call that a listbox too.
  tray: "[aria-haspopup] select ~ [role=listbox]",
};

// What a class says in words: `is-disabled` and `tabDisabled` both read "… disabled".
const CLASS_WORDS = {
  disabled: /\bdisabled$/,
  selected: /\b(active|selected|(?<!(text|fill|stroke|border|bg) )current)$/, // `text-current` is a colour
  empty: /empty|\bno (data|results|rows)\b|\btable placeholder$/,
  error: /error|invalid|danger/,
};

// Not `not-empty`, and not a utility for when it is so, such as `disabled:opacity-50`.
export function classSays(element: Element, state: keyof typeof CLASS_WORDS) {
  return [...element.classList].some((name) => {
    const words = name.replace(/(?<=[a-z])(?=[A-Z])|[-_]+/g, " ").toLowerCase();
    const at = words.search(CLASS_WORDS[state]);
    return at >= 0 && !name.includes(":") && !/\b(no|not|non|un) ?$|^in $/.test(words.slice(0, at));
  });
}
