import { useState } from "react";
import { createRoot } from "react-dom/client";
import { receive, start } from "./app.js";

/** State that the app receives. */
export function useValue(name) {
  const [value, setValue] = useState(start[name]);
  const change = (next) => {
    setValue(next);
    receive(name, next);
  };
  return [value, change];
}

export const show = (page) => createRoot(document.querySelector("#root")).render(page);
