// One intent makes at most one submission, and a resend repeats what was sent, on somebody's site.

import { expect } from "vitest";
import { press, shown } from "../support/browser.js";
import { test } from "../support/fixtures.js";
import { button, earlier, form, hidden, MESSAGE, OPEN, put, SEND, sendInto, stored, textFile } from "./steps.js";

const HOUSEKEEPING = [
  { name: "_token", value: "crypto.randomUUID()" },
  { name: "csrf_token", value: "crypto.randomUUID()" },
  { name: "_wpnonce", value: "crypto.randomUUID()" },
  { name: "opened", value: "Date.now()" },
  { name: "stamp", value: "new Date().toISOString()" },
];

test.for(HOUSEKEEPING)(
  "a hidden $name that the site refreshes on loading and on sending makes no conflict and no second submission",
  async ({ name, value }, { page, stage }) => {
    const world = await stage(OPEN);
    const refresh = `<script>
      const refresh = () => (document.querySelector("[name=${name}]").value = ${value});
      refresh();
      document.forms[0].addEventListener("submit", refresh);
    </script>`;
    await page.goto(put(world, form(world, hidden(name) + MESSAGE + SEND) + refresh));
    await page.fill("[name=message]", "Hello");
    await sendInto("answers lost", page, world);
    await page.evaluate("refresh()");
    await sendInto("answers lost", page, world);
    await page.reload();
    await shown(page, "already_received");
    expect([await stored(world), world.forms.keys().size]).toMatchObject([[{ message: "Hello" }], 1]);
  },
);

test.for(["another spot of it", "Send again", "a reload"])(
  "an image button's lost answer is settled by %s",
  async (way, { page, stage }) => {
    const world = await stage(OPEN);
    const image = `<input type="image" name="go" alt="Send" width="80" height="40" src="data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg'/>">`;
    await page.goto(put(world, form(world, MESSAGE + image)));
    await page.fill("[name=message]", "Hello");
    await sendInto("answers lost", page, world);
    if (way === "a reload") await page.reload();
    else if (way === "Send again") await press(page, way);
    else await button(page, "Send").click({ position: { x: 3, y: 3 } });
    await shown(page, "already_received");
    expect(await stored(world)).toMatchObject([{ message: "Hello" }]);
  },
);

test.for([
  { how: "enables", field: `<input name="order" disabled>`, reveal: "this.form.order.disabled = false" },
  { how: "adds", field: "", reveal: "this.form.order || this.insertAdjacentHTML('afterend', '<input name=order>')" },
])("a field that a choice $how is resent after a reload as it was first sent", async (site, { page, stage }) => {
  const world = await stage(OPEN);
  const topic = `<select name="topic" onchange="${site.reveal}"><option>question<option>return</select>`;
  await page.goto(put(world, form(world, topic + site.field + SEND)));
  await page.selectOption("select", "return");
  await page.fill("[name=order]", "A-17");
  await sendInto("requests lost", page, world);
  world.forms.weather = "requests lost";
  await page.reload();
  await shown(page, "unknown");
  world.forms.clear();
  await press(page, "Send again");
  await shown(page, "received");
  expect(await stored(world)).toEqual([{ topic: "return", order: "A-17" }]);
});

test("a hidden value that mirrors the visitor's typing is an edit, not another intent", async ({ page, stage }) => {
  const world = await stage(OPEN);
  const count = `<input name="count" oninput="this.form.total.value = this.value * 5">`;
  await page.goto(put(world, form(world, hidden("total") + count + SEND)));
  await page.fill("[name=count]", "10");
  await sendInto("requests lost", page, world);
  await page.fill("[name=count]", "100");
  await press(page, "Send");
  await shown(page, "received");
  expect([await stored(world), world.forms.keys().size]).toEqual([[{ total: "500", count: "100" }], 1]);
  expect(await page.locator(".onceform-earlier").count()).toBe(0);
});

test("a double click, Enter and requestSubmit() while sending join the first attempt", async ({ page, stage }) => {
  const world = await stage(OPEN);
  await page.goto(put(world, form(world, `<input name="message"><button name="go" value="yes">Send</button>`)));
  await page.fill("[name=message]", "Hello");
  world.forms.weather = "answers held";
  await button(page, "Send").dblclick();
  await page.press("[name=message]", "Enter");
  await page.evaluate(`document.forms[0].requestSubmit(document.querySelector("button"))`);
  await expect.poll(() => world.forms.answered).toBeGreaterThan(0);
  world.forms.clear();
  await shown(page, "received");
  expect([await stored(world), world.forms.posts.length]).toEqual([[{ message: "Hello", go: "yes" }], 1]);
});

test("a conflict that is answered twice, since the browser forgot, makes no third submission", async ({
  page,
  stage,
}) => {
  const world = await stage(OPEN);
  await page.goto(put(world, form(world)));
  await page.fill("[name=message]", "Hello");
  await sendInto("answers lost", page, world);
  await page.fill("[name=message]", "Hello again");
  const saved = await page.evaluate(() => Object.fromEntries<unknown>(Object.entries(sessionStorage)));
  for (const outcome of ["received", "already_received"]) {
    await page.goto(`${world.site.url}/elsewhere`);
    await page.evaluate((saved) => void Object.assign(sessionStorage, saved), saved);
    await page.goto(world.site.url);
    await press(page, "Send again");
    await press(page, "Send as a new message");
    await shown(page, outcome);
  }
  expect(await stored(world)).toEqual([{ message: "Hello" }, { message: "Hello again" }]);
});

test("text that came back keeps its key when its earlier message is sent as new without its file", async ({
  page,
  stage,
}) => {
  const world = await stage(OPEN);
  const controls = `${hidden("product", "sofa")}${MESSAGE}<input type="file" name="file">${SEND}`;
  const choose = `<button onclick="document.forms[0].product.value = 'lamp'">Lamp</button>`;
  const write = async () => {
    await page.fill("[name=message]", "Is it bright?");
    await page.setInputFiles("[name=file]", textFile("plan.txt"));
  };
  const address = put(world, form(world, controls) + choose);
  await page.goto(address);
  await press(page, "Lamp");
  await write();
  await sendInto("answers lost", page, world);
  await page.goto(`${world.site.url}/elsewhere`);
  await page.goto(address);
  await earlier(page, "files_needed").waitFor();
  await write();
  // Set at once, the product would pass for a mirror of the typing.
  await page.locator("[name=message]").blur();
  await page.evaluate("new Promise((wake) => setTimeout(wake, 100))");
  await press(page, "Lamp");
  await press(page, "Send without them");
  await press(page, "Send as a new message");
  await earlier(page, "received").waitFor();

  await button(page, "Send").click();
  await shown(page, "already_received");
  expect((await world.rows()).map((row) => row.attachments?.length ?? 0)).toEqual([1, 0]);
});
