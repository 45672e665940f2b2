import * as A from "antd";
import dayjs from "dayjs";
import { useEffect, useState } from "react";
import * as app from "./app.js";
import { show } from "./react.js";

const { asOptions, receive, start } = app;
const { Item } = A.Form;

function Fields() {
  const [form] = A.Form.useForm();
  useEffect(() => void (start.email && form.validateFields(["email"]).catch(() => {})), [form]);
  const initial = {
    ...start,
    size: start.size || undefined,
    country: start.country || undefined,
    arrival: start.arrival ? dayjs(start.arrival) : undefined,
  };
  const changed = (values) => {
    const [[name, value]] = Object.entries(values);
    if (name === "attachment") receive(name, value[0].name);
    else receive(name, dayjs.isDayjs(value) ? value.format("YYYY-MM-DD") : (value ?? ""));
  };
  return (
    <A.Form form={form} name="order" labelCol={{ span: 5 }} initialValues={initial} onValuesChange={changed}>
      <Item label="Size" name="size">
        <A.Select placeholder="Select a size" disabled={start.locked} options={asOptions(app.SIZES)} />
      </Item>
      <Item label="Country" name="country"><A.Select showSearch allowClear options={asOptions(app.COUNTRIES)} /></Item>
      <Item label="Toppings" name="toppings"><A.Select mode="multiple" options={asOptions(app.TOPPINGS)} /></Item>
      <Item label="City" name="city">
        <A.AutoComplete options={asOptions(app.CITIES)} showSearch={{ filterOption: true }} />
      </Item>
      <Item name="terms" valuePropName="checked"><A.Checkbox disabled={start.locked}>Accept terms</A.Checkbox></Item>
      <Item label="Notifications" name="notifications" valuePropName="checked"><A.Switch /></Item>
      <Item label="Delivery" name="delivery"><A.Radio.Group options={app.DELIVERIES} /></Item>
      <Item label="Arrival" name="arrival"><A.DatePicker /></Item>
      <Item label="Volume" name="volume"><A.Slider /></Item>
      <Item label="Email" name="email" rules={[{ type: "email", message: app.EMAIL_ERROR }]}><A.Input /></Item>
      <Item label="Attachment" name="attachment" valuePropName="fileList" getValueFromEvent={(e) => e.fileList}>
        <A.Upload beforeUpload={() => false}><A.Button>Click to upload</A.Button></A.Upload>
      </Item>
    </A.Form>
  );
}

const COLUMNS = [
  { title: "Product", dataIndex: "name" },
  { title: "Price", dataIndex: "price", sorter: (a, b) => a.price - b.price },
  { title: "Stock", dataIndex: "stock" },
  { key: "order", render: (_, row) => <A.Button type="link" onClick={() => receive("ordered", row.name)}>Order</A.Button> },
];

function Layers() {
  const [open, setOpen] = useState(start.open);
  const close = () => setOpen(null);
  const answer = (name, value) => () => {
    receive(name, value);
    close();
  };
  const items = ["Duplicate", "Archive"].map((name) => ({ key: name, label: name }));
  return (
    <>
      <A.Space>
        <A.Button onClick={() => setOpen("dialog")}>Delete account</A.Button>
        <A.Button onClick={() => setOpen("drawer")}>Show filters</A.Button>
        <A.Dropdown trigger={["click"]} menu={{ items, onClick: ({ key }) => receive("command", key) }}>
          <A.Button>More</A.Button>
        </A.Dropdown>
        <A.Button onClick={answer("applied", "page")}>Apply</A.Button>
      </A.Space>
      <A.Modal title="Are you sure?" open={open === "dialog"} okText="Confirm" onOk={answer("deleted", true)} onCancel={close}>
        <p>{start.warning ?? "This cannot be undone."}</p>
      </A.Modal>
      <A.Drawer title="Filters" open={open === "drawer"} onClose={close}>
        <A.Button onClick={answer("applied", "filters")}>Apply</A.Button>
      </A.Drawer>
      <A.Tabs defaultActiveKey={start.tab} onChange={(key) => receive("tab", key)}
        items={["Details", "Reviews"].map((name) => ({ key: name, label: name }))} />
    </>
  );
}

show(
  <>
    <Fields />
    <A.Table size="small" rowKey="name" columns={COLUMNS} dataSource={app.PRODUCTS} pagination={false} scroll={{ y: 240 }}
      onChange={(_, __, sorter) => receive("sort", sorter.field)} />
    <Layers />
  </>,
);
