// The drop-in script when answers get lost, and visitors reload, go back and duplicate tabs.

import type { Page } from "playwright-core";
import { expect, onTestFinished } from "vitest";
import { attach, launch, press, saved, shown } from "./support/browser.js";
import { CONTACT, CONTACT_CONTROLS, publish, test, type Stage } from "./support/fixtures.js";
import type { Weather } from "./support/site.js";

async function sendInto(weather: Weather, page: Page, { forms }: Stage): Promise<void> {
  await page.fill("[name=name]", "Ann");
  await page.fill("[name=phone]", "555 0100");
  forms.weather = weather;
  await press(page, "Send");
  await shown(page, "unknown");
  forms.clear();
}

/** A window opened by a script gets a copy of sessionStorage, as a duplicated tab does. */
async function duplicate(page: Page): Promise<Page> {
  const [copy] = await Promise.all([page.waitForEvent("popup"), page.evaluate("void open(location.href)")]);
  await copy.waitForLoadState();
  return copy;
}

test("after a lost answer the outcome is unknown, and sending again gives the first receipt", async ({
  page,
  stage,
}) => {
  const world = await stage(CONTACT);
  await page.goto(publish(world));
  await sendInto("answers lost", page, world);
  const [first] = await world.rows();
  expect(await page.isEnabled("form > button")).toBe(true);
  await press(page, "Send again");
  expect(await shown(page, "already_received")).toContain(first?.receiptId);
  expect([await world.rows(), world.forms.keys().size, await saved(page)]).toEqual([[first], 1, 0]);
});

test("offline it is not sent, and it goes by itself when the network is back", async ({ page, stage }) => {
  const world = await stage(CONTACT);
  await page.goto(publish(world));
  await page.fill("[name=name]", "Ann");
  await page.context().setOffline(true);
  await press(page, "Send");
  expect(await shown(page, "not_sent")).toContain("offline");
  expect(await world.rows()).toEqual([]);
  await page.context().setOffline(false);
  await shown(page, "received");
  expect(await world.rows()).toMatchObject([{ fields: { name: "Ann" } }]);
});

test("a reload after the commit settles the attempt and shows its receipt", async ({ page, stage }) => {
  const world = await stage(CONTACT);
  await page.goto(publish(world));
  await page.fill("[name=name]", "Ann");
  world.forms.weather = "answers held";
  await press(page, "Send");
  await expect.poll(() => world.forms.answered).toBe(1);
  world.forms.weather = "fine";
  await page.reload();
  const words = await shown(page, "already_received");
  const rows = await world.rows();
  expect([rows.length, await saved(page)]).toEqual([1, 0]);
  expect(words).toContain(rows[0]?.receiptId);
});

test("a reload that loses files restores every kind of control, keeps the key and asks for them", async ({
  page,
  stage,
}) => {
  const world = await stage(CONTACT);
  const choices = `<input type="checkbox" name="topics[]" value="a" checked><input type="checkbox" name="topics[]" value="b">
    <input type="radio" name="time" value="am" checked><input type="radio" name="time" value="pm">
    <select name="days" multiple><option>Mon<option>Tue<option>Wed</select><input name="child"><input name="child">`;
  await page.goto(publish(world, choices + CONTACT_CONTROLS));
  await page.uncheck("[value=a]");
  await page.check("[value=b]");
  await page.check("[value=pm]");
  await page.selectOption("select", ["Mon", "Wed"]);
  await page.fill("[name=child] >> nth=1", "Kim");
  await page.fill("[name=message]", "Two\nlines");
  await attach(page, "plan.txt");
  await sendInto("answers lost", page, world);

  await page.reload();
  expect(await shown(page, "files_needed")).toContain("plan.txt");
  await attach(page, "plan.txt");
  await press(page, "Send");
  await shown(page, "already_received");
  const fields = { topics: "b", time: "pm", days: ["Mon", "Wed"], child: "Kim", message: "Two\nlines" };
  expect(await world.rows()).toMatchObject([{ fields, attachments: [{ name: "plan.txt" }] }]);
});

test("a correction after a lost request is the only submission", async ({ page, stage }) => {
  const world = await stage(CONTACT);
  await page.goto(publish(world));
  await sendInto("requests lost", page, world);
  await page.fill("[name=phone]", "555 0199");
  await press(page, "Send again");
  await shown(page, "received");
  expect(await world.rows()).toMatchObject([{ fields: { phone: "555 0199" } }]);
  expect(world.forms.keys().size).toBe(1);
});

test("a correction after a lost answer is offered as new, never sent or dropped in silence", async ({
  page,
  stage,
}) => {
  const world = await stage(CONTACT);
  await page.goto(publish(world));
  await sendInto("answers lost", page, world);
  await page.fill("[name=phone]", "555 0199");
  await press(page, "Send");
  expect(await shown(page, "conflict")).toContain("An earlier version");
  expect(await world.rows()).toHaveLength(1);
  await press(page, "Send as a new message");
  await shown(page, "received");
  expect((await world.rows()).map(({ fields }) => fields.phone)).toEqual(["555 0100", "555 0199"]);
});

test("what is typed while sending survives the receipt", async ({ page, stage }) => {
  const world = await stage(CONTACT);
  await page.goto(publish(world));
  await page.fill("[name=name]", "Ann");
  world.forms.weather = "answers held";
  await press(page, "Send");
  await page.fill("[name=message]", "One more thing");
  world.forms.clear();
  expect(await shown(page, "received")).toContain("Your later changes were not sent.");
  await press(page, "Send as a new message");
  await expect.poll(world.rows).toMatchObject([{ fields: { name: "Ann" } }, { fields: { message: "One more thing" } }]);
});

test("tabs duplicated before sending make two submissions", async ({ page, stage }) => {
  const world = await stage(CONTACT);
  await page.goto(publish(world));
  await page.fill("[name=name]", "Ann");
  const copy = await duplicate(page);
  await copy.fill("[name=name]", "Bob");
  for (const tab of [page, copy]) {
    await press(tab, "Send");
    await shown(tab, "received");
  }
  expect(await world.rows()).toHaveLength(2);
});

test("tabs duplicated while a send is unsettled make one", async ({ page, stage }) => {
  const world = await stage(CONTACT);
  await page.goto(publish(world));
  await sendInto("requests lost", page, world);
  await shown(await duplicate(page), "received");
  await press(page, "Send again");
  await shown(page, "already_received");
  expect(await world.rows()).toHaveLength(1);
});

test.for([
  { how: "loaded again", backForwardCache: false },
  { how: "kept alive", backForwardCache: true },
])(
  "Back from a redirect, to a page $how, gives the first receipt or offers an edit as new",
  async (back, { stage }) => {
    const world = await stage(CONTACT);
    const browser = await launch(back);
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    const next = `<input type="hidden" name="_next" value="${world.site.url}/thanks">`;
    await page.goto(publish(world, next + CONTACT_CONTROLS));
    await page.fill("[name=name]", "Ann");

    // Playwright's locators lose track of a page that returns from the cache; the protocol doesn't.
    const devtools = await page.context().newCDPSession(page);
    const evaluate = async (expression: string) =>
      (await devtools.send("Runtime.evaluate", { expression }).catch(() => undefined))?.result.value as unknown;
    const until = (condition: string) =>
      expect.poll(() => evaluate(`!!(${condition})`), { message: condition }).toBe(true);
    const sendAndReturn = async () => {
      await evaluate(`window.wasHere = true; document.querySelector("button").click()`);
      await until(`document.title === "Thanks" && document.readyState === "complete"`);
      await evaluate("history.back()");
      await until(`document.readyState === "complete" && document.querySelector("[name=name]")?.value === "Ann"`);
      expect(await evaluate("!!window.wasHere")).toBe(back.backForwardCache);
    };
    await sendAndReturn();
    await sendAndReturn();
    expect([world.forms.answered, (await world.rows()).length]).toEqual([2, 1]);

    await evaluate(`document.querySelector("[name=name]").value = "Anna"; document.querySelector("button").click()`);
    await until(`document.querySelector("[data-onceform-status=conflict]")`);
    await evaluate(`document.querySelector(".onceform-status button").click()`);
    await until(`document.title === "Thanks"`);
    expect((await world.rows()).map(({ fields }) => fields.name)).toEqual(["Ann", "Anna"]);
  },
);
