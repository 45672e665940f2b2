// A Playwright selector engine for what getByRole cannot say: the row with this key, the cell under this header, the
// value beside this term. The functions of `locators` call it. Teach it your app's markup here.
export default () => {
  const BOXES = {
    alert: "[role=alert], .alert",
    banner: "[id*=banner i], [class$=banner i], [aria-label*=banner i]",
    calendar: "[role=grid], [role=application], table",
    dialog: "dialog, [role=dialog], [role=alertdialog], .modal",
    footer: "footer, [role=contentinfo], #footer, .footer",
    form: "form, [role=form], [role=search]",
    frame: "iframe",
    header: "header, [role=banner], #header, .navbar",
    list: "ul, ol, [role=list], [role=listbox], [role=feed], [role=tree]",
    main: "main, [role=main]",
    menu: "[role=menu], [role=menubar], nav, .menu, .dropdown-menu",
    message: "[role=alert], [role=status], output, .alert, .toast, .flash-message, .messages > li",
    navigation: "nav, [role=navigation]",
    section: "section, fieldset, details, article, aside, form, [role=region], [role=group], [role=tabpanel]",
    sidebar: "aside, [role=complementary], [id*=sidebar i], [class*=sidebar i]",
    status: "[role=status], output",
    table: "table, [role=table], [role=grid], [role=treegrid]",
    toolbar: "[role=toolbar]",
    tooltip: "[role=tooltip]",
  };
  const HEADING = "h1, h2, h3, h4, h5, h6, [role=heading]";
  const TITLE = `${HEADING}, caption, legend, summary`;
  const ROW = "tr, [role=row]";
  const CELL = "td, th, [role=cell], [role=gridcell], [role=rowheader], [role=columnheader]";
  const ITEM = "li, article, [role=listitem], [role=article], [role=option], [role=treeitem]";
  const CARD = "article, [role=article], .card";

  const isShown = (element) => element.checkVisibility({ visibilityProperty: true });
  const everything = (root) =>
    [root, ...root.querySelectorAll("*")].flatMap((one) => [
      one,
      ...(one.shadowRoot ? everything(one.shadowRoot) : []),
    ]);
  const inside = (root, selector = "*") => everything(root).filter((one) => one !== root && one.matches?.(selector));
  const shown = (root, selector) => inside(root, selector).filter(isShown);
  const holds = (outer, inner) => outer !== inner && outer.contains(inner);
  const innermost = (all) => [...new Set(all)].filter((one) => !all.some((other) => holds(one, other)));
  const outermost = (all) => [...new Set(all)].filter((one) => !all.some((other) => holds(other, one)));
  // The result of the first search that finds anything.
  const first = (...searches) => searches.reduce((found, search) => (found.length ? found : search()), []);

  const textOf = (element) => (element.innerText ?? element.textContent).replace(/\s+/g, " ").trim();
  // `innerText` runs a button's words together with those beside it.
  const spaced = (node) => {
    if (node.nodeType !== 1) return node.nodeType === 3 ? node.data : "";
    const gap = getComputedStyle(node).display === "inline" ? "" : " ";
    return isShown(node) ? gap + [...node.childNodes].map(spaced).join("") + gap : "";
  };
  const wordsOf = (element) => [textOf(element), spaced(element).replace(/\s+/g, " ").trim()];
  const fold = (text) =>
    text
      .toLowerCase()
      .replace(/[’‘]/g, "'")
      .replace(/[“”„]/g, '"')
      .replace(/[‐‑–—−]/g, "-")
      .replace(/\s+/g, " ")
      .replace(/^[\s*]+|( \(\d+\))?[\s:*▲▼↑↓]*$/g, "");
  const is = (text, name) => fold(text ?? "") === fold(name);
  const hasWords = (element, name) =>
    ` ${fold(textOf(element)).replace(/[^\p{L}\p{N}]+/gu, " ")} `.includes(
      ` ${fold(name)
        .replace(/[^\p{L}\p{N}]+/gu, " ")
        .trim()} `,
    );
  // All of its text is the name, or all of one part's is, as beside a badge.
  const says = (element, name) =>
    is(textOf(element), name) ||
    [...element.childNodes].some((part) =>
      part.nodeType === 3 ? is(part.data, name) : part.nodeType === 1 && isShown(part) && says(part, name),
    );
  const saying = (root, name) => innermost(shown(root).filter((one) => is(textOf(one), name)));
  const referred = (element, attribute) =>
    (element.getAttribute(attribute) ?? "").split(" ").flatMap((id) => element.getRootNode().getElementById(id) ?? []);
  const isLabelled = (element, name) =>
    ["aria-label", "title"].some((attribute) => is(element.getAttribute(attribute), name)) ||
    [...referred(element, "aria-labelledby"), ...(element.labels ?? [])].some((label) => says(label, name));

  const cellsOf = (row) => inside(row, CELL).filter((cell) => cell.closest(ROW) === row);
  const isHeader = (row) =>
    row.closest("thead") || cellsOf(row).every((cell) => cell.matches("th:not([scope=row]), [role=columnheader]"));
  const isNotice = (row) => cellsOf(row).length === 1 && cellsOf(row)[0].colSpan > 1;
  const bodyRows = (root) => shown(root, ROW).filter((row) => !isHeader(row));
  const columnsOf = (row) => cellsOf(row).flatMap((cell) => Array(cell.colSpan || 1).fill(cell));
  const cellUnder = (row, name) => {
    const headers = inside(row.closest(BOXES.table) ?? row, ROW).filter(isHeader);
    const places = headers.map((header) => columnsOf(header).findIndex((cell) => says(cell, name)));
    return columnsOf(row)[places.find((place) => place >= 0)];
  };

  // The smallest item that holds more than this element, or else the box that is one of several alike.
  const cardAround = (element) => {
    for (let box = element.parentElement; box && !box.matches("body, main"); box = box.parentElement) {
      const isAlike = (other) =>
        other !== box && other.tagName === box.tagName && other.classList[0] === box.classList[0];
      if (box.matches(`${ITEM}, ${CARD}`)) return [box];
      if (textOf(box) !== textOf(element) && [...(box.parentElement?.children ?? [])].some(isAlike)) return [box];
    }
    return [];
  };

  const FINDERS = {
    row: (root, name, column, partly) => {
      const keyOf = (row) => (column && cellUnder(row, column)) || cellsOf(row).find(textOf);
      const keys = (row) => (partly && !column ? cellsOf(row) : [keyOf(row)].filter(Boolean));
      return first(
        () => bodyRows(root).filter((row) => keys(row).some((cell) => says(cell, name))),
        () => (partly ? bodyRows(root).filter((row) => keys(row).some((cell) => hasWords(cell, name))) : []),
        () => (column && bodyRows(root).length ? [] : FINDERS.card(root, name, partly, true)),
      );
    },
    rowWith: (root, cells) =>
      bodyRows(root).filter((row) =>
        Object.entries(cells).every(([column, text]) => {
          const cell = cellUnder(row, column);
          return cell && (text ? says(cell, text) : !textOf(cell));
        }),
      ),
    rows: (root) =>
      root.matches?.(BOXES.table) || shown(root, BOXES.table).length
        ? bodyRows(root).filter((row) => !row.closest("tfoot") && !isNotice(row))
        : FINDERS.items(root),
    cell: (root, name) =>
      (root.matches?.(ROW) ? [root] : FINDERS.rows(root)).flatMap((row) =>
        name ? (cellUnder(row, name) ?? []) : cellsOf(row),
      ),
    card: (root, name, partly, noRows) => {
      const around = (titles) =>
        innermost(titles.filter((title) => !title.closest(`${ROW}, nav`)).flatMap(cardAround)).filter((box) =>
          holds(root, box),
        );
      return first(
        () => around(shown(root, HEADING).filter((title) => says(title, name))),
        () => around(saying(root, name)),
        () => shown(root, `${ITEM}, ${CARD}`).filter((box) => isLabelled(box, name) || says(box, name)),
        () => (noRows ? [] : bodyRows(root).filter((row) => cellsOf(row).some((cell) => says(cell, name)))),
        () => (partly ? innermost(shown(root, `${ITEM}, ${CARD}`).filter((box) => hasWords(box, name))) : []),
      );
    },
    cards: (root) =>
      first(
        () => outermost(shown(root, CARD)),
        () => FINDERS.items(root),
      ),
    items: (root) => (root.matches?.(BOXES.table) ? FINDERS.rows(root) : outermost(shown(root, ITEM))),
    box: (root, kind, name) => {
      const all = shown(root, BOXES[kind]).filter((box) => kind !== "message" || textOf(box));
      if (!name) return kind === "message" ? innermost(all) : outermost(all);
      const titles = shown(root, TITLE).filter((title) => says(title, name));
      const after = (title) => {
        const next = title.nextElementSibling;
        return next ? all.filter((box) => next.contains(box)).slice(0, 1) : [];
      };
      // A section needs no element of its own: it is the smallest box that holds its heading and more.
      const headed = (title) => {
        let box = title;
        while (box.parentElement && textOf(box) === textOf(title) && !box.matches(BOXES.section))
          box = box.parentElement;
        const isOwn =
          shown(box, title.tagName).length === 1 || (box.matches(BOXES.section) && shown(box, TITLE)[0] === title);
        return isOwn ? box : (title.nextElementSibling ?? []);
      };
      return first(
        () => innermost(all.filter((box) => isLabelled(box, name))),
        () => (kind === "section" ? titles.flatMap(headed) : []),
        () => innermost(all.filter((box) => titles.includes(shown(box, TITLE)[0]))),
        () => titles.flatMap(after),
        () => (kind === "section" ? [] : innermost(all.filter((box) => hasWords(box, name)))),
      );
    },
    value: (root, name) => {
      const beside = (term) => {
        while (
          !term.matches("dt, th, td") &&
          term.parentElement?.children.length === 1 &&
          is(textOf(term.parentElement), name)
        )
          term = term.parentElement;
        if (term.closest("a, button, thead")) return [];
        const siblings = [...(term.parentElement?.children ?? [])].filter(isShown);
        const later = siblings.slice(siblings.indexOf(term) + 1);
        const isTile = siblings.length === 2 && !later.length && /\d/.test(textOf(siblings[0]));
        return isTile ? siblings[0] : (term.matches("th, td") && later.find(textOf)) || later[0] || [];
      };
      const startsLine = (one) =>
        fold(textOf(one)).startsWith(fold(name)) && /^(\s*:\s*\S|\s+\W?\d)/.test(textOf(one).slice(fold(name).length));
      return first(
        () => innermost(shown(root, ":not(a, button, nav, th)").filter((one) => isLabelled(one, name))),
        () => (root.matches?.(ROW) ? FINDERS.cell(root, name) : []),
        () => saying(root, name).flatMap(beside),
        () => innermost(shown(root).filter(startsLine)),
      );
    },
    error: (field) => {
      const errors = (box) => shown(box, "[role=alert], [class*=error i], [class*=invalid i]");
      const isOnlyField = (box) => box && shown(box, "input, select, textarea").every((one) => field.contains(one));
      let box = field;
      while (isOnlyField(box.parentElement) && !box.matches("form") && !errors(box).some(textOf))
        box = box.parentElement;
      const tied = field.matches("[aria-invalid=true]") ? referred(field, "aria-describedby") : [];
      return first(
        () => referred(field, "aria-errormessage").filter((one) => isShown(one) && textOf(one)),
        () => outermost(errors(box).filter((one) => textOf(one) && !one.contains(field) && !one.matches("label"))),
        () => tied.filter((one) => isShown(one) && textOf(one)),
      );
    },
    heading: (root) => {
      const all = shown(root, HEADING).filter(textOf);
      const content = all.filter((one) => !one.closest("nav, aside, footer, body > header, #header"));
      const level = (one) => Number(one.ariaLevel ?? one.tagName[1]) || 2;
      const pool = content.length ? content : all;
      return pool.filter((one) => level(one) === Math.min(...pool.map(level)));
    },
    fileInput: (root, name) => {
      const inputs = inside(root, "input[type=file]");
      const near = (box) => box && (inputs.find((input) => box.contains(input)) ?? near(box.parentElement));
      return first(
        () => inputs.filter((input) => !name || isLabelled(input, name)),
        () => [...new Set(name ? saying(root, name).map(near).filter(Boolean) : [])],
      );
    },
    options: (field, name) => {
      const lists = [field, ...referred(field, "aria-controls"), ...referred(field, "aria-owns")];
      const OPTION = "[role=option], [role=radio], [role=menuitem], input[type=radio], .menu > .item";
      const all = first(
        () => inside(field, "option"),
        () => lists.flatMap((list) => shown(list, OPTION)),
        () => shown(field.ownerDocument, "[role=option], .menu.visible > .item"),
      );
      return all.filter((option) => !name || says(option, name) || isLabelled(option, name));
    },
    day: (root, iso) => {
      const [year, , day] = iso.split("-").map(Number);
      const month = new Date(`${iso}T12:00`).toLocaleString("en-US", { month: "short" });
      const parts = [`\\b${year}\\b`, `\\b${month}`, `\\b0?${day}(?!\\d)`].map((part) => new RegExp(part, "i"));
      const isDay = ({ name, value }) =>
        /^(data-|datetime|title|aria-label)/.test(name) &&
        (value.startsWith(iso) || parts.every((part) => part.test(value)));
      return innermost(
        shown(root).filter((one) => textOf(one).length < 3 && [...one.attributes].some(isDay) && !one.matches("input")),
      ).slice(0, 1);
    },
    saying: (element, source, flags) => {
      const pattern = new RegExp(source, flags);
      return [element, ...shown(element)].flatMap(wordsOf).some((text) => pattern.test(text)) ? [element] : [];
    },
    showing: (root, source, flags, textOnly) => {
      const pattern = new RegExp(source, flags);
      const others = (one) => [one.type === "password" ? "" : one.value, one.alt, one.ariaLabel];
      const isButton = (one) => one.matches("input:is([type=submit], [type=button], [type=reset])");
      const texts = (one) => [...wordsOf(one), ...(textOnly && !isButton(one) ? [] : others(one))];
      const all = everything(root).filter((one) => one.matches?.(":not(html, head, head *)") && isShown(one));
      return innermost(all.filter((one) => texts(one).some((text) => text && pattern.test(text))));
    },
  };

  const queryAll = (root, selector) => {
    const [finder, ...given] = JSON.parse(selector);
    return [...new Set(FINDERS[finder](root, ...given))];
  };
  return { queryAll, query: (root, selector) => queryAll(root, selector)[0] };
};
