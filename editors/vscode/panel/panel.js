// Draws the live page's pictures, and sends back what is done to them in the page's own coordinates.
const vscode = acquireVsCodeApi();
const [page, address, status, choices] = ["page", "address", "status", "choices"].map((id) =>
  document.getElementById(id),
);
const MOVE_MS = 50;
const BUTTONS = ["left", "middle", "right"];
let size = { width: 1, height: 1 };
let drawnChoices = "";
let nextMove = null;

const send = (input) => vscode.postMessage({ input });

function pointOf(event) {
  const box = page.getBoundingClientRect();
  return {
    x: ((event.clientX - box.left) * size.width) / box.width,
    y: ((event.clientY - box.top) * size.height) / box.height,
  };
}

function showState(state) {
  const [first, ...offered] = state.choices;
  status.textContent = first?.title ?? "";
  document.body.dataset.mode = state.mode ?? "";
  if (document.activeElement !== address) address.value = state.url === "about:blank" ? "" : (state.url ?? "");
  if (JSON.stringify(offered) === drawnChoices) return; // a button that is replaced under the pointer loses its click
  drawnChoices = JSON.stringify(offered);
  choices.replaceChildren(
    ...offered.map(({ title, command }) => {
      const button = document.createElement("button");
      button.textContent = title;
      button.addEventListener("click", () => vscode.postMessage({ command }));
      return button;
    }),
  );
}

window.addEventListener("message", ({ data: { state, frame } }) => {
  if (state) showState(state);
  if (frame) {
    size = frame;
    page.src = `data:image/jpeg;base64,${frame.jpeg}`;
    page.hidden = false;
  }
});

for (const kind of ["down", "up"]) {
  page.addEventListener(`mouse${kind}`, (event) => {
    nextMove = null;
    page.focus({ preventScroll: true });
    send({ kind, ...pointOf(event), button: BUTTONS[event.button] ?? "left", count: event.detail || 1 });
  });
}
page.addEventListener("mousemove", (event) => {
  if (!nextMove) {
    setTimeout(() => {
      if (nextMove) send(nextMove);
      nextMove = null;
    }, MOVE_MS);
  }
  nextMove = { kind: "move", ...pointOf(event) };
});
page.addEventListener("contextmenu", (event) => event.preventDefault());
page.addEventListener(
  "wheel",
  (event) => {
    event.preventDefault();
    send({ kind: "wheel", ...pointOf(event), dx: event.deltaX, dy: event.deltaY });
  },
  { passive: false },
);

page.addEventListener("keydown", (event) => {
  const command = (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
  const isText = [...event.key].length === 1;
  // Pasting, and the editor's own shortcuts, stay with the editor.
  if (/^(Control|Meta|Alt|Shift|AltGraph|CapsLock|Dead|Unidentified|F\d+)$/.test(event.key)) return;
  if (command && isText && !"azy".includes(event.key)) return;
  event.preventDefault();
  event.stopPropagation();
  if (isText && !command) return send({ kind: "text", text: event.key });
  const held = [command && "ControlOrMeta", event.altKey && "Alt", event.shiftKey && "Shift"].filter(Boolean);
  send({ kind: "key", key: [...held, event.key].join("+") });
});
document.addEventListener("paste", (event) => {
  if (document.activeElement === page) send({ kind: "text", text: event.clipboardData.getData("text/plain") });
});

address.addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  send({ kind: "open", url: address.value });
  address.blur();
});
for (const kind of ["back", "reload"]) document.getElementById(kind).addEventListener("click", () => send({ kind }));
vscode.postMessage({ ready: true });
