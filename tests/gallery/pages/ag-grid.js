import { AllCommunityModule, createGrid, ModuleRegistry } from "ag-grid-community";
import { PRODUCTS, receive } from "./app.js";

ModuleRegistry.registerModules([AllCommunityModule]);
document.querySelector("#root").innerHTML = `<div id="grid" style="height: 300px"></div>`;

function orderButton({ data }) {
  return Object.assign(document.createElement("button"), { textContent: "Order", onclick: () => receive("ordered", data.name) });
}

createGrid(document.querySelector("#grid"), {
  rowData: PRODUCTS,
  defaultColDef: { flex: 1 },
  columnDefs: [{ field: "name", headerName: "Product" }, { field: "price" }, { field: "stock" }, { cellRenderer: orderButton }],
  onSortChanged: ({ columns }) => receive("sort", columns.at(-1).getColId()),
});
