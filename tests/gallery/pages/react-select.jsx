import Select from "react-select";
import Creatable from "react-select/creatable";
import * as app from "./app.js";
import { show } from "./react.js";

const { asOptions, receive, start } = app;

function Field({ as: Kind = Select, label, names, ...props }) {
  const name = label.toLowerCase();
  const changed = (chosen) => receive(name, props.isMulti ? chosen.map(({ value }) => value) : (chosen?.value ?? ""));
  return (
    <div>
      <label htmlFor={name}>{label}</label>
      <Kind inputId={name} name={name} options={asOptions(names)} onChange={changed}
        defaultValue={asOptions([start[name]].flat().filter(Boolean))} {...props} />
    </div>
  );
}

show(
  <>
    <Field label="Size" names={app.SIZES} isSearchable={false} isDisabled={start.locked} />
    <Field label="Country" names={app.COUNTRIES} isClearable />
    <Field label="Toppings" names={app.TOPPINGS} isMulti />
    <Field label="City" names={app.CITIES} as={Creatable} />
  </>,
);
