import { type Page, test as base, expect } from "@playwright/test";

import { Site } from "./site.js";
import { Trowel } from "./trowel.js";

export { expect };
export const PASSWORD = "a long password";

interface Fixtures {
  /** The binary, with nothing running. */
  binary: Trowel;
  trowel: Trowel;
  site: Site;
  /** A page on which the admin is logged in, with no scraper yet. */
  admin: Page;
  /** Console errors that a test causes on purpose. Any other fails it. */
  expectedErrors: RegExp[];
}

export const test = base.extend<Fixtures>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from the pattern.
  binary: async ({}, use) => {
    const binary = new Trowel();
    await use(binary);
    await binary.remove();
  },
  trowel: async ({ binary }, use) => {
    await binary.start();
    await use(binary);
    expect(binary.log).not.toMatch(/panicked|ERROR/);
  },
  // eslint-disable-next-line no-empty-pattern -- As above.
  site: async ({}, use) => {
    const site = new Site();
    await site.start();
    await use(site);
    site.stop();
  },
  admin: async ({ page, trowel }, use) => {
    trowel.run(["user", "add", "admin", "--role", "admin"], PASSWORD);
    await logIn(page, trowel, "admin");
    await use(page);
  },
  expectedErrors: [
    async ({ context }, use) => {
      const expected: RegExp[] = [];
      const errors: string[] = [];
      context.on("console", (message) => message.type() === "error" && errors.push(message.text()));
      context.on("weberror", (error) => errors.push(error.error().message));
      await use(expected);
      expect(errors.filter((error) => !expected.some((pattern) => pattern.test(error)))).toEqual([]);
    },
    { auto: true },
  ],
});

/** Waits until the wasm has taken the page over. */
export async function hydrated(page: Page) {
  await expect(page.locator("body[data-hydrated]")).toBeAttached();
}

export async function visit(page: Page, path: string) {
  await page.goto(new URL(path, page.url()).href);
  await hydrated(page);
}

export async function logIn(page: Page, trowel: Trowel, name: string) {
  await page.request.post(`${trowel.origin}/api/log_in`, { form: { name, password: PASSWORD }, failOnStatusCode: true });
  await page.goto(trowel.origin);
  await hydrated(page);
}

export function button(page: Page, name: string) {
  return page.getByRole("button", { name, exact: true });
}

export function dialogField(page: Page, label: string) {
  return page.getByRole("dialog").getByLabel(label, { exact: true });
}

export async function publish(page: Page) {
  await button(page, "Publish").click();
  await confirm(page, "Publish");
}

/** Presses a dialog's button, and waits until the dialog has gone. */
export async function confirm(page: Page, name: string) {
  await page.getByRole("dialog").getByRole("button", { name, exact: true }).click();
  await expect(page.getByRole("dialog")).toHaveCount(0);
}
