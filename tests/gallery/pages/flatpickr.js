import flatpickr from "flatpickr";
import "flatpickr/dist/flatpickr.css";
import { receive, start } from "./app.js";

document.querySelector("#root").innerHTML = `
  <div><label for="arrival">Arrival</label> <input id="arrival" placeholder="Select Date.."></div>
  <div><label for="departure">Departure</label> <input id="departure"></div>`;

for (const [name, options] of Object.entries({ arrival: {}, departure: { allowInput: true, dateFormat: "d.m.Y" } })) {
  flatpickr(`#${name}`, {
    ...options,
    defaultDate: start[name] && flatpickr.parseDate(start[name], "Y-m-d"),
    onChange: ([day]) => receive(name, day ? flatpickr.formatDate(day, "Y-m-d") : ""),
  });
}
