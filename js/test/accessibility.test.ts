// Runs axe-core on every hosted page, in every language, light and dark, wide and narrow.

import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { expect } from "vitest";
import { attach, expectAccessible, shown } from "./support/browser.js";
import { test } from "./support/fixtures.js";

const config = await readFile(join(import.meta.dirname, "pages/every-field.toml"), "utf8");

test.for([
  { locale: "en", colorScheme: "light", width: 1280 },
  { locale: "ja", colorScheme: "dark", width: 1280 },
  { locale: "ru", colorScheme: "light", width: 320 },
] as const)(
  "every page in $locale, $colorScheme and $width pixels wide, passes axe",
  async (look, { visitor, stage }) => {
    const { locale, colorScheme, width } = look;
    const { forms, rows } = await stage(config);
    const page = await visitor({ locale, colorScheme, viewport: { width, height: 800 } });
    const requested = new Set<string>();
    page.on("request", (request) => requested.add(new URL(request.url()).origin));

    async function check(landmark: string): Promise<void> {
      await page.locator(landmark).first().waitFor();
      await page.waitForLoadState();
      expect(await page.getAttribute("html", "lang")).toBe(locale);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
      await expectAccessible(page);
    }
    const submit = () => page.click(".actions button");
    async function fillIn(name: string): Promise<void> {
      await page.fill("[name=name]", name);
      await page.fill("[name=email]", "ann@example.com");
      await page.check("[name=consent]");
      await attach(page, "plan.txt");
    }

    // As the script shows them.
    await page.goto(`${forms.url}/f/quote`);
    await check("form");
    await submit();
    await check(".onceform-error");
    await fillIn("Ann");
    await submit();
    await check("dd");
    forms.weather = "answers lost";
    await submit();
    await shown(page, "unknown");
    await check("dd");
    forms.clear();
    await submit();
    await check("code");

    // As the server shows them: axe needs scripts, so only ours is left out.
    forms.pages.set("/onceform-hosted.js", "");
    await page.route("**/onceform-hosted.js", (route) => route.continue());
    await page.goto(`${forms.url}/f/quote`);
    await submit();
    await check(".notice.invalid");
    await page
      .locator("[name=_key]")
      .evaluate((key: HTMLInputElement, used) => (key.value = used), [...forms.keys()][0] ?? "");
    await fillIn("Bob");
    await submit();
    await check("dd");
    await attach(page, "plan.txt");
    await submit();
    await check("[role=alert]");
    await attach(page, "plan.txt");
    await submit();
    await check("code");
    for (const form of ["shut", "none"]) {
      await page.goto(`${forms.url}/f/${form}`);
      await check(".hint");
    }

    expect(requested).toEqual(new Set([forms.url]));
    const fields = { email: "ann@example.com", time: "Evening", campaign: "spring", consent: "yes" };
    expect((await rows()).map((row) => row.fields)).toEqual([
      { name: "Ann", ...fields },
      { name: "Bob", ...fields },
    ]);
  },
);
