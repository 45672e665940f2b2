import * as M from "@mui/material";
import { AdapterDayjs } from "@mui/x-date-pickers/AdapterDayjs";
import { DatePicker } from "@mui/x-date-pickers/DatePicker";
import { LocalizationProvider } from "@mui/x-date-pickers/LocalizationProvider";
import dayjs from "dayjs";
import { useState } from "react";
import * as app from "./app.js";
import { show, useValue } from "./react.js";

const { receive, start } = app;
const labelled = (label) => (params) => <M.TextField {...params} label={label} />;

function Choices() {
  const [size, setSize] = useValue("size");
  return (
    <>
      <M.FormControl fullWidth disabled={start.locked}>
        <M.InputLabel id="size-label">Size</M.InputLabel>
        <M.Select labelId="size-label" id="size" label="Size" value={size} onChange={(e) => setSize(e.target.value)}>
          {app.SIZES.map((name) => <M.MenuItem key={name} value={name}>{name}</M.MenuItem>)}
        </M.Select>
      </M.FormControl>
      <M.Autocomplete options={app.COUNTRIES} defaultValue={start.country || null} renderInput={labelled("Country")}
        onChange={(_, value) => receive("country", value ?? "")} />
      <M.Autocomplete multiple options={app.TOPPINGS} defaultValue={start.toppings} renderInput={labelled("Toppings")}
        onChange={(_, value) => receive("toppings", value)} />
      <M.Autocomplete freeSolo options={app.CITIES} defaultValue={start.city} renderInput={labelled("City")}
        onInputChange={(_, value) => receive("city", value)} />
      <M.FormControlLabel label="Accept terms" disabled={start.locked}
        control={<M.Checkbox defaultChecked={start.terms} onChange={(_, on) => receive("terms", on)} />} />
      <M.FormControlLabel label="Notifications"
        control={<M.Switch defaultChecked={start.notifications} onChange={(_, on) => receive("notifications", on)} />} />
      <M.FormControl>
        <M.FormLabel id="delivery-label">Delivery</M.FormLabel>
        <M.RadioGroup row aria-labelledby="delivery-label" name="delivery" defaultValue={start.delivery}
          onChange={(_, value) => receive("delivery", value)}>
          {app.DELIVERIES.map((name) => <M.FormControlLabel key={name} value={name} label={name} control={<M.Radio />} />)}
        </M.RadioGroup>
      </M.FormControl>
    </>
  );
}

function Entries() {
  const [email, setEmail] = useValue("email");
  const bad = app.isBadEmail(email);
  return (
    <>
      <LocalizationProvider dateAdapter={AdapterDayjs}>
        <DatePicker label="Arrival" defaultValue={start.arrival ? dayjs(start.arrival) : null}
          onChange={(day) => receive("arrival", day?.isValid() ? day.format("YYYY-MM-DD") : "")} />
      </LocalizationProvider>
      <div>
        <M.Typography id="volume-label" gutterBottom>Volume</M.Typography>
        <M.Slider aria-labelledby="volume-label" defaultValue={start.volume} valueLabelDisplay="auto"
          onChange={(_, value) => receive("volume", value)} />
      </div>
      <M.TextField id="email" label="Email" value={email} error={bad} helperText={bad ? app.EMAIL_ERROR : ""}
        onChange={(e) => setEmail(e.target.value)} />
      <M.Button component="label" role={undefined} variant="contained" tabIndex={-1}>
        Attachment
        <input type="file" onChange={(e) => receive("attachment", e.target.files[0].name)}
          style={{ clipPath: "inset(50%)", height: 1, width: 1, overflow: "hidden", position: "absolute", bottom: 0, left: 0 }} />
      </M.Button>
    </>
  );
}

function Products() {
  const [sort, setSort] = useValue("sort");
  const rows = sort ? app.PRODUCTS.toSorted((a, b) => a.price - b.price) : app.PRODUCTS;
  return (
    <M.TableContainer component={M.Paper}>
      <M.Table size="small" aria-label="Products">
        <M.TableHead>
          <M.TableRow>
            <M.TableCell>Product</M.TableCell>
            <M.TableCell sortDirection={sort ? "asc" : false}>
              <M.TableSortLabel active={!!sort} onClick={() => setSort("price")}>Price</M.TableSortLabel>
            </M.TableCell>
            <M.TableCell>Stock</M.TableCell>
            <M.TableCell />
          </M.TableRow>
        </M.TableHead>
        <M.TableBody>
          {rows.map((row) => (
            <M.TableRow key={row.name}>
              <M.TableCell component="th" scope="row">{row.name}</M.TableCell>
              <M.TableCell>{row.price}</M.TableCell>
              <M.TableCell>{row.stock}</M.TableCell>
              <M.TableCell><M.Button onClick={() => receive("ordered", row.name)}>Order</M.Button></M.TableCell>
            </M.TableRow>
          ))}
        </M.TableBody>
      </M.Table>
    </M.TableContainer>
  );
}

function Layers() {
  const [open, setOpen] = useState(start.open);
  const [anchor, setAnchor] = useState(null);
  const [tab, setTab] = useValue("tab");
  const close = () => setOpen(null);
  const answer = (name, value) => () => {
    receive(name, value);
    close();
    setAnchor(null);
  };
  return (
    <>
      <M.Stack direction="row" spacing={2}>
        <M.Button onClick={() => setOpen("dialog")}>Delete account</M.Button>
        <M.Button onClick={() => setOpen("drawer")}>Show filters</M.Button>
        <M.Button id="more" aria-haspopup="true" aria-expanded={anchor ? "true" : undefined}
          onClick={(e) => setAnchor(e.currentTarget)}>More</M.Button>
        <M.Button onClick={answer("applied", "page")}>Apply</M.Button>
      </M.Stack>
      <M.Menu anchorEl={anchor} open={!!anchor} onClose={() => setAnchor(null)} slotProps={{ list: { "aria-labelledby": "more" } }}>
        {["Duplicate", "Archive"].map((name) => <M.MenuItem key={name} onClick={answer("command", name)}>{name}</M.MenuItem>)}
      </M.Menu>
      <M.Dialog open={open === "dialog"} onClose={close} aria-labelledby="dialog-title">
        <M.DialogTitle id="dialog-title">Are you sure?</M.DialogTitle>
        <M.DialogContent><M.DialogContentText>{start.warning ?? "This cannot be undone."}</M.DialogContentText></M.DialogContent>
        <M.DialogActions>
          <M.Button onClick={close}>Cancel</M.Button>
          <M.Button onClick={answer("deleted", true)}>Confirm</M.Button>
        </M.DialogActions>
      </M.Dialog>
      <M.Drawer anchor="right" open={open === "drawer"} onClose={close}>
        <M.Box sx={{ width: 250, p: 2 }}>
          <M.Typography variant="h6">Filters</M.Typography>
          <M.Button onClick={answer("applied", "filters")}>Apply</M.Button>
        </M.Box>
      </M.Drawer>
      <M.Tabs value={tab} onChange={(_, value) => setTab(value)}>
        <M.Tab label="Details" value="Details" />
        <M.Tab label="Reviews" value="Reviews" />
      </M.Tabs>
    </>
  );
}

show(<><Choices /><Entries /><Products /><Layers /></>);
