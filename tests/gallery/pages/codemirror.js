import { javascript } from "@codemirror/lang-javascript";
import { basicSetup, EditorView } from "codemirror";
import { receive, start } from "./app.js";

document.querySelector("#root").innerHTML = `<div><label>Script</label><div id="script"></div></div>`;

const report = EditorView.updateListener.of((update) => {
  if (update.docChanged) receive("script", update.state.doc.toString());
});
new EditorView({ doc: start.script, extensions: [basicSetup, javascript(), report], parent: document.querySelector("#script") });
