// Pages written for other form backends, pointed at onceform from another origin.

import type { Page } from "playwright-core";
import { expect } from "vitest";
import { press } from "./support/browser.js";
import { bundle, test, type Stage } from "./support/fixtures.js";

const CONFIG = `
[forms.contact]
rate_limit = "1/hour"
fields = [{ name = "email", type = "email", required = true }, { name = "age", type = "number" }]
`;

async function openFormspreePage(page: Page, { forms, site }: Stage): Promise<void> {
  site.pages.set("/", `<body><script src="/page.js"></script>`);
  site.pages.set("/page.js", await bundle("formspree.tsx"));
  await page.goto(`${site.url}/?endpoint=${forms.url}`);
}

test("@formspree/core reports field errors under its own codes, success, and form errors", async ({ page, stage }) => {
  const world = await stage(CONFIG);
  await openFormspreePage(page, world);
  const submit = (fields: object) => page.evaluate(`submitWithCore(${JSON.stringify(fields)})`);

  expect(await submit({ age: "old" })).toMatchObject({
    form: [],
    fields: [
      ["email", [{ code: "REQUIRED_FIELD_EMPTY", message: "This field is required." }]],
      ["age", [{ code: "TYPE_NUMERIC" }]],
    ],
  });
  expect(await submit({ email: "ann" })).toMatchObject({ fields: [["email", [{ code: "TYPE_EMAIL" }]]] });

  const success = (await submit({ email: "ann@example.com" })) as { kind: string; next: string };
  expect(success.kind).toBe("success");
  expect(await submit({ email: "bob@example.com" })).toMatchObject({ form: [{ code: "UNSPECIFIED" }], fields: [] });
  await page.goto(success.next);
  expect(await world.rows()).toMatchObject([{ receiptId: await page.innerText("code"), key: null }]);
});

test("@formspree/react shows a field error and then succeeds", async ({ page, stage }) => {
  const world = await stage(CONFIG);
  await openFormspreePage(page, world);
  await page.fill("[name=email]", "ann");
  await press(page, "Send");
  expect(await page.innerText("#problem")).toContain("Enter an email address");
  await page.fill("[name=email]", "ann@example.com");
  await press(page, "Send");
  await page.getByRole("heading", { name: "Thanks" }).waitFor();
  expect(await world.rows()).toMatchObject([{ fields: { email: "ann@example.com" } }]);
});

test("a site's own fetch gets JSON, even from a form that redirects", async ({ page, stage }) => {
  const { forms, site, rows } = await stage(`${CONFIG}redirect = "https://example.com/thanks"`);
  site.pages.set("/", "");
  await page.goto(site.url);
  const answer = await page.evaluate(async (url) => {
    const response = await fetch(url, { method: "POST", body: new URLSearchParams({ email: "ann@example.com" }) });
    return [response.status, response.redirected, await response.json()] as unknown[];
  }, `${forms.url}/f/contact`);
  const [row] = await rows();
  expect(answer).toMatchObject([
    200,
    false,
    { ok: true, next: "https://example.com/thanks", receiptId: row?.receiptId },
  ]);
});
