// Patterns that applications write by hand: a list of divs, a section round a frame, and two kinds of upload.
import { PRODUCTS, receive, start } from "./app.js";

const entry = ({ name, price }) => `
  <div class="entry" style="display: flex; gap: 16px; padding: 8px; border-bottom: 1px solid">
    <div>${name}</div><div>${price}</div><button data-name="${name}">Order</button>
  </div>`;

document.querySelector("#root").innerHTML = `
  <div><h2>Products</h2><div class="entries">${PRODUCTS.map(entry).join("")}</div></div>
  <section>
    <h2>Payment</h2>
    <iframe srcdoc="<p>${start.card ?? "Card accepted"}</p><button>Apply</button>"></iframe>
  </section>
  <section><h2>Voucher</h2><button id="voucher">Apply</button></section>
  <div style="position: relative; padding: 24px; border: 2px dashed">
    Drop a photo here
    <input type="file" name="photo" style="position: absolute; inset: 0; width: 100%; opacity: 0">
  </div>
  <fieldset><legend>Attachment</legend><input type="file" name="attachment"></fieldset>`;

for (const button of document.querySelectorAll("[data-name]")) button.onclick = () => receive("ordered", button.dataset.name);
for (const input of document.querySelectorAll("input")) input.onchange = () => receive(input.name, input.files[0].name);
document.querySelector("#voucher").onclick = () => receive("applied", "voucher");
document.querySelector("iframe").onload = ({ target }) => {
  target.contentDocument.querySelector("button").onclick = () => receive("applied", "payment");
};
