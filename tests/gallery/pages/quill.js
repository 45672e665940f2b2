import Quill from "quill";
import "quill/dist/quill.snow.css";
import { receive, start } from "./app.js";

document.querySelector("#root").innerHTML = `
  <div><label>Description</label><div id="description" style="height: 100px">${start.description}</div></div>
  <div><label>Internal notes</label><div id="notes" style="height: 100px"><p>Ask the supplier</p></div></div>`;

for (const name of ["description", "notes"]) {
  const quill = new Quill(`#${name}`, { theme: "snow" });
  quill.on("text-change", () => receive(name, quill.getLength() > 1 ? quill.root.innerHTML : ""));
}
