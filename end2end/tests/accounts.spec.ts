import { AxeBuilder } from "@axe-core/playwright";
import type { Page } from "@playwright/test";

import { Editor } from "../support/editor.js";
import { PASSWORD, button, confirm, dialogField, expect, hydrated, test, visit } from "../support/fixtures.js";

async function fillLogin(page: Page, name: string, password: string) {
  await page.getByLabel("Name").fill(name);
  await page.getByLabel("Password", { exact: true }).fill(password);
  await page.keyboard.press("Enter");
}

test("an admin adds a viewer, who can look and cannot change", async ({ admin: page, trowel, expectedErrors }) => {
  expectedErrors.push(/422|403/);
  trowel.import("One", [{ selector: "h1", data_key: "title", data_type: "text" }]);
  await page.getByRole("link", { name: "Users" }).click();
  await button(page, "New user").click();
  await dialogField(page, "Name").fill("reader");
  await dialogField(page, "Password").fill("short");
  await button(page, "Create").click();
  await expect(dialogField(page, "Password")).toHaveAccessibleDescription("Use at least 8 characters");
  await dialogField(page, "Password").fill(PASSWORD);
  await confirm(page, "Create");
  await button(page, "Log out").click();
  await expect(page).toHaveURL(/login$/);

  await visit(page, "/manage/scrapers/1/editor");
  await fillLogin(page, "reader", "not the password");
  await expect(page.getByText("The name or the password is wrong")).toBeVisible();
  await fillLogin(page, "Reader", PASSWORD);
  await expect(new Editor(page).field("Selector")).toBeDisabled();
  await hydrated(page);
  await expect(page.getByRole("button", { name: /Publish|Add a/ })).toHaveCount(0);
  await visit(page, "/manage/users/");
  await expect(page.getByText("This needs the admin role.")).toBeVisible();

  await button(page, "Change your password").click();
  await dialogField(page, "Current password").fill(PASSWORD);
  await dialogField(page, "New password").fill("another password");
  await confirm(page, "Change");
  await page.getByRole("link", { name: "Scrapers", exact: true }).click();
  await expect(page.getByRole("link", { name: "One" })).toBeVisible();
});

test.describe("before the wasm has loaded", () => {
  test.use({ javaScriptEnabled: false });

  test("the admin is created, and a wrong password is told", async ({ page, trowel }) => {
    await page.goto(trowel.setupLink);
    await fillLogin(page, "admin", PASSWORD);
    await expect(page.getByRole("link", { name: "Demo shop" })).toBeVisible();
    await page.context().clearCookies();
    await page.goto(`${trowel.origin}/manage/users/`);
    await fillLogin(page, "admin", "not the password");
    await expect(page.getByText("The name or the password is wrong")).toBeVisible();
    await fillLogin(page, "admin", PASSWORD);
    await expect(page).toHaveURL(`${trowel.origin}/manage/users/`);
  });
});

for (const colorScheme of ["light", "dark"] as const) {
  test(`every screen passes axe's checks in ${colorScheme}`, async ({ admin: page }) => {
    await page.emulateMedia({ colorScheme });
    const check = async () => {
      const { violations } = await new AxeBuilder({ page }).setLegacyMode().options({ iframes: false }).analyze();
      const grave = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
      expect(grave.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`))).toEqual([]);
    };
    await button(page, "Add the demo scraper").click();
    await new Editor(page).row("price").click();
    await expect(page.getByText("Gives")).toBeVisible();
    await check();
    await new Editor(page).field("Key").fill("cost");
    for (const name of ["Versions", "The tree as JSON", "Keyboard shortcuts", "2 samples affected", "Publish", "Add a sample"]) {
      await button(page, name).click();
      await expect(page.getByRole("dialog")).toBeVisible();
      await check();
      await page.keyboard.press("Escape");
    }
    for (const table of ["scrapers/", "users/", "removed/", "audit/", "scrapers/actions/"]) {
      await visit(page, `/manage/${table}`);
      await check();
    }
    await button(page, "New action").click();
    await check();
    await page.context().clearCookies();
    await visit(page, "/login");
    await check();
  });
}
