// What the page's own content consists of, apart from the site's header, menus and footer.
export default () => {
  const SITE = "nav,aside,[role=navigation],[role=banner],[role=contentinfo],[role=complementary]";
  const NOTICE = "[role=alert],[role=status],[aria-live],[role=dialog],[role=alertdialog],dialog";
  const HEADING = "h1,h2,h3,h4,h5,h6,[role=heading]";
  const ENTRY = "li,tbody>tr:has(td),article,[role=row],[role=listitem],[role=option],[role=treeitem]";
  const LABEL = "th,[role=columnheader],label,legend,caption,dt,button,[role=button],[role=tab]";
  const PARTS = {
    heading: HEADING,
    entries: ENTRY,
    field: "input:not([type=hidden],[type=button],[type=submit]),select,textarea",
    control: "a[href],button,input[type=button],input[type=submit],[role=button],[role=link]",
    frame: "iframe,canvas,video",
    password: "input[type=password]",
  };
  const has = new Set();
  const texts = [];
  const hasMain = [...document.querySelectorAll("main,[role=main]")].some((main) => main.checkVisibility());

  function visit(element, around) {
    const style = getComputedStyle(element);
    if (style.display === "none" || element.matches("script,style,noscript,template,option,textarea>*")) return;
    const is = (selector) => element.matches(selector);
    const here = {
      main: around.main || is("main,[role=main]"),
      site: around.site || is(SITE) || (is("header,footer") && !around.main && !element.closest("article,section")),
      notice: around.notice || is(NOTICE),
      entry: around.entry || is(ENTRY),
      sort: is(HEADING) ? "heading" : around.sort === "text" && is(LABEL) ? "label" : around.sort,
    };
    const isContent = (here.main || !hasMain) && !here.site;
    const shown = style.visibility === "visible";
    if (isContent && shown) for (const [part, selector] of Object.entries(PARTS)) if (is(selector)) has.add(part);
    const slotted = element.assignedNodes?.() ?? [];
    for (const child of element.shadowRoot?.childNodes ?? (slotted.length ? slotted : element.childNodes)) {
      if (child.nodeType === Node.ELEMENT_NODE) visit(child, here);
      const text =
        child.nodeType === Node.TEXT_NODE && shown && !is("textarea") && child.data.replace(/\s+/g, " ").trim();
      if (text && texts.length < 2000 && (isContent || here.sort === "heading" || here.notice)) {
        texts.push({
          text: text.slice(0, 200),
          sort: here.sort,
          content: isContent,
          notice: here.notice,
          entry: here.entry,
        });
      }
    }
  }

  if (document.body) visit(document.body, { main: false, site: false, notice: false, entry: false, sort: "text" });
  return { has: [...has], texts, timers: window[Symbol.for("saffron.timers")]?.recentSeconds() ?? [] };
};
