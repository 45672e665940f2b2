// What every page shares: its data, the values that it starts with, and the record of what the app received.
import "./app.css";

export const SIZES = ["Small", "Medium", "Large", "Extra Large"];
export const COUNTRIES = ["Australia", "Austria", "Nigeria", "Niger", "Norway"];
export const TOPPINGS = ["Cheese", "Ham", "Olives", "Onions"];
export const CITIES = ["Lille", "Linz", "Lisbon", "London"];
export const DELIVERIES = ["Standard", "Express", "Pick up"];
export const EMAIL_ERROR = "Enter a valid email address";

const given = JSON.parse(document.querySelector("#start").textContent);
export const start = {
  size: "",
  country: "",
  toppings: [],
  city: "",
  terms: false,
  notifications: false,
  delivery: "Standard",
  arrival: "",
  departure: "",
  volume: 30,
  email: "",
  description: "",
  script: "",
  tab: "Details",
  products: ["Paddle", "Kayak cover", "Kayak", "Buoy"],
  kayakPrice: 640,
  locked: false,
  ...given,
};

const DETAILS = { Paddle: [72, 5], "Kayak cover": [55, 640], Kayak: [start.kayakPrice, 3], Buoy: [9, 12] };
export const PRODUCTS = start.products.map((name) => ({ name, price: DETAILS[name][0], stock: DETAILS[name][1] }));

export const isBadEmail = (text) => text !== "" && !text.includes("@");
export const asOptions = (names) => names.map((name) => ({ value: name, label: name }));

window.received = {};
let saving = Promise.resolve();
let unsaved = 0;

export function receive(name, value) {
  if (JSON.stringify(value) === JSON.stringify(start[name])) delete window.received[name];
  else window.received[name] = value;
  const body = JSON.stringify(window.received);
  document.querySelector("#received").textContent = body;
  if (start.saves) save(body);
}

// For a run from outside, which cannot read `window.received`.
function save(body) {
  const status = document.querySelector("#status");
  status.textContent = "";
  unsaved += 1;
  saving = saving
    .then(() => fetch(location.pathname, { method: "POST", body }))
    .then(() => {
      unsaved -= 1;
      if (!unsaved) status.textContent = "All changes stored";
    });
}
