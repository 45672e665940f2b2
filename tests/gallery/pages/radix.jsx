import { Checkbox, Dialog, DropdownMenu, Form, Label, RadioGroup, Select, Slider, Switch, Tabs } from "radix-ui";
import * as app from "./app.js";
import { show, useValue } from "./react.js";
import "./radix.css";

const { receive, start } = app;
const report = (name) => (value) => receive(name, value);

function Fields() {
  const [email, setEmail] = useValue("email");
  return (
    <Form.Root className="page">
      <div className="row">
        <Label.Root htmlFor="size">Size</Label.Root>
        <Select.Root defaultValue={start.size} disabled={start.locked} onValueChange={report("size")}>
          <Select.Trigger id="size"><Select.Value placeholder="Select a size" /><Select.Icon /></Select.Trigger>
          <Select.Portal>
            <Select.Content className="layer">
              <Select.Viewport>
                {app.SIZES.map((name) => (
                  <Select.Item key={name} value={name}><Select.ItemText>{name}</Select.ItemText></Select.Item>
                ))}
              </Select.Viewport>
            </Select.Content>
          </Select.Portal>
        </Select.Root>
      </div>
      <div className="row">
        <Checkbox.Root className="box" id="terms" defaultChecked={start.terms} disabled={start.locked} onCheckedChange={report("terms")}>
          <Checkbox.Indicator>✓</Checkbox.Indicator>
        </Checkbox.Root>
        <label htmlFor="terms">Accept terms</label>
      </div>
      <div className="row">
        <label htmlFor="notifications">Notifications</label>
        <Switch.Root className="switch" id="notifications" defaultChecked={start.notifications} onCheckedChange={report("notifications")}>
          <Switch.Thumb className="thumb" />
        </Switch.Root>
      </div>
      <RadioGroup.Root className="row" aria-label="Delivery" defaultValue={start.delivery} onValueChange={report("delivery")}>
        {app.DELIVERIES.map((name, index) => (
          <div className="row" key={name}>
            <RadioGroup.Item className="dot" value={name} id={`r${index}`}><RadioGroup.Indicator>●</RadioGroup.Indicator></RadioGroup.Item>
            <label htmlFor={`r${index}`}>{name}</label>
          </div>
        ))}
      </RadioGroup.Root>
      <Slider.Root className="slider" defaultValue={[start.volume]} onValueChange={([value]) => receive("volume", value)}>
        <Slider.Track className="track"><Slider.Range /></Slider.Track>
        <Slider.Thumb className="thumb" aria-label="Volume" />
      </Slider.Root>
      <Form.Field className="row" name="email" serverInvalid={app.isBadEmail(email)}>
        <Form.Label>Email</Form.Label>
        <Form.Control type="email" value={email} onChange={(e) => setEmail(e.target.value)} />
        <Form.Message match="typeMismatch" forceMatch={app.isBadEmail(email)}>{app.EMAIL_ERROR}</Form.Message>
      </Form.Field>
    </Form.Root>
  );
}

function Layer({ kind, opener, title, children }) {
  return (
    <Dialog.Root defaultOpen={start.open === kind}>
      <Dialog.Trigger>{opener}</Dialog.Trigger>
      <Dialog.Portal>
        <Dialog.Overlay className="overlay" />
        <Dialog.Content className={`layer ${kind}`}><Dialog.Title>{title}</Dialog.Title>{children}</Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}

show(
  <>
    <Fields />
    <div className="row">
      <Layer kind="dialog" opener="Delete account" title="Are you sure?">
        <Dialog.Description>{start.warning ?? "This cannot be undone."}</Dialog.Description>
        <Dialog.Close>Cancel</Dialog.Close>
        <Dialog.Close onClick={() => receive("deleted", true)}>Confirm</Dialog.Close>
      </Layer>
      <Layer kind="drawer" opener="Show filters" title="Filters">
        <Dialog.Close onClick={() => receive("applied", "filters")}>Apply</Dialog.Close>
      </Layer>
      <DropdownMenu.Root>
        <DropdownMenu.Trigger>More</DropdownMenu.Trigger>
        <DropdownMenu.Portal>
          <DropdownMenu.Content className="layer">
            {["Duplicate", "Archive"].map((name) => (
              <DropdownMenu.Item key={name} onSelect={() => receive("command", name)}>{name}</DropdownMenu.Item>
            ))}
          </DropdownMenu.Content>
        </DropdownMenu.Portal>
      </DropdownMenu.Root>
      <button type="button" onClick={() => receive("applied", "page")}>Apply</button>
    </div>
    <Tabs.Root defaultValue={start.tab} onValueChange={report("tab")}>
      <Tabs.List>
        <Tabs.Trigger value="Details">Details</Tabs.Trigger>
        <Tabs.Trigger value="Reviews">Reviews</Tabs.Trigger>
      </Tabs.List>
    </Tabs.Root>
  </>,
);
