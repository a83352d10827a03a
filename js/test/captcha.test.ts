// Captchas in the browser: our ALTCHA solver, the official widget, and a stand-in for Turnstile.

import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { expect, onTestFinished } from "vitest";
import { press, shown } from "./support/browser.js";
import { CONTACT, CONTACT_CONTROLS, publish, test } from "./support/fixtures.js";
import { Site } from "./support/site.js";

const ALTCHA = `${CONTACT}captcha = { type = "altcha", cost = 50 }\n`;
const WIDGET = join(import.meta.dirname, "../node_modules/altcha/dist/main/altcha.i18n.min.js");

const solved = (page: Page) => expect.poll(() => page.inputValue("[name=altcha]")).not.toBe("");

test("the hosted page solves its challenge unseen, also with a review step", async ({ page, stage }) => {
  const { forms, rows } = await stage(`${ALTCHA}review = true`);
  await page.goto(`${forms.url}/f/contact`);
  await page.fill("[name=name]", "Ann");
  await press(page, "Review");
  await press(page, "Send");
  expect(await page.innerText("code")).toBe((await rows())[0]?.receiptId);
});

test("a site's form gets a new solution for each message, and needs none for a resend", async ({ page, stage }) => {
  const world = await stage(ALTCHA);
  const { url } = world.forms;
  const captcha = `<onceform-captcha challenge="${url}/f/contact/challenge"></onceform-captcha>
    <script src="${url}/onceform-captcha.js" defer></script>`;
  await page.goto(publish(world, captcha + CONTACT_CONTROLS));
  await page.fill("[name=name]", "Ann");
  await press(page, "Send");
  await shown(page, "received");

  await page.fill("[name=name]", "Bob");
  world.forms.weather = "answers lost";
  await press(page, "Send");
  await shown(page, "unknown");
  world.forms.clear();
  await page.reload();
  await shown(page, "already_received");
  expect((await world.rows()).map(({ fields }) => fields)).toEqual([{ name: "Ann" }, { name: "Bob" }]);
});

test("a post without a solution comes back on a page that solves it", async ({ page, stage }) => {
  const { forms, site, rows } = await stage(ALTCHA);
  site.pages.set("/", `<form action="${forms.url}/f/contact" method="post">${CONTACT_CONTROLS}</form>`);
  await page.goto(site.url);
  await page.fill("[name=name]", "Ann");
  await press(page, "Send");
  expect(await page.getByRole("alert").innerText()).toContain("robot");
  await page.waitForLoadState();
  await press(page, "Send again");
  await page.locator("code").waitFor();
  expect(await rows()).toMatchObject([{ fields: { name: "Ann" } }]);
});

test("the official widget passes on a site's own page, twice", async ({ page, stage }) => {
  const world = await stage(ALTCHA);
  world.site.pages.set("/altcha.js", await readFile(WIDGET, "utf8"));
  const widget = `<altcha-widget challenge="${world.forms.url}/f/contact/challenge"></altcha-widget>
    <script src="/altcha.js" type="module"></script>`;
  await page.goto(publish(world, widget + CONTACT_CONTROLS));
  for (const name of ["Ann", "Bob"]) {
    await page.fill("[name=name]", name);
    await page.click("altcha-widget label");
    await solved(page);
    await press(page, "Send");
    await shown(page, "received");
  }
  expect((await world.rows()).map(({ fields }) => fields)).toEqual([{ name: "Ann" }, { name: "Bob" }]);
});

test("the official widget passes on the hosted page, from the operator's copy", async ({ page, stage }) => {
  const { forms, rows } = await stage(`${ALTCHA}altcha_widget = ${JSON.stringify(WIDGET)}`);
  await page.goto(`${forms.url}/f/contact`);
  await page.locator("altcha-widget label").waitFor();
  await page.fill("[name=name]", "Ann");
  await solved(page);
  await press(page, "Send");
  await page.locator("code").waitFor();
  expect((await rows()).map(({ fields }) => fields)).toEqual([{ name: "Ann" }]);
});

test("Turnstile on the hosted page is reset after a refusal, and its next token goes through", async ({
  page,
  stage,
}) => {
  const cloudflare = await new Site().start();
  onTestFinished(() => cloudflare.stop());
  cloudflare.pages.set(
    "/turnstile/v0/api.js",
    `const box = document.querySelector(".cf-turnstile");
    const token = Object.assign(document.createElement("input"), { type: "hidden", name: "cf-turnstile-response" });
    box.append(token);
    token.value = box.dataset.sitekey + "-first";
    window.turnstile = { reset: (container) => (token.value = container.dataset.sitekey + "-second") };`,
  );
  const verdict = (success: boolean) =>
    cloudflare.pages.set(
      "/turnstile/v0/siteverify",
      JSON.stringify({ success, "error-codes": success ? [] : ["timeout-or-duplicate"] }),
    );
  const captcha = `captcha = { type = "turnstile", site_key = "site", secret = "secret", base_url = "${cloudflare.url}" }`;
  const { forms, rows } = await stage(CONTACT + captcha);

  await page.goto(`${forms.url}/f/contact`);
  await page.fill("[name=name]", "Ann");
  verdict(false);
  await press(page, "Send");
  expect(await shown(page, "not_sent")).toContain("robot");
  verdict(true);
  await press(page, "Send again");
  await page.locator("code").waitFor();
  expect(forms.posts.map(({ body }) => /site-\w+/.exec(body)?.[0])).toEqual(["site-first", "site-second"]);
  expect([(await rows()).length, forms.keys().size]).toEqual([1, 1]);
});
