import ElementPlus from "element-plus";
import "element-plus/dist/index.css";
import { createApp, onMounted, reactive, ref, watch } from "vue";
import * as app from "./app.js";
import template from "./element-plus.vue.html";

function setup() {
  const form = reactive(structuredClone(app.start));
  for (const name of Object.keys(form)) {
    watch(() => JSON.stringify(form[name] ?? ""), (value) => app.receive(name, JSON.parse(value)));
  }
  const formRef = ref();
  onMounted(() => app.start.email && formRef.value.validate(() => {}));
  return {
    ...app,
    form,
    formRef,
    open: reactive({ dialog: app.start.open === "dialog", drawer: app.start.open === "drawer" }),
    rules: { email: [{ type: "email", message: app.EMAIL_ERROR, trigger: ["blur", "change"] }] },
    suggest: (typed, answer) => answer(app.asOptions(app.CITIES.filter((city) => city.startsWith(typed)))),
  };
}

createApp({ template, setup }).use(ElementPlus).mount("#root");
