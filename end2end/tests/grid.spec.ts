import { readFileSync } from "node:fs";

import type { Page } from "@playwright/test";

import { button, confirm, dialogField, expect, hydrated, publish, test, visit } from "../support/fixtures.js";

const column = (page: Page, key: string) => page.locator(`tbody td[data-key=${key}]`);
const text = (key: string) => ({ selector: `.${key}`, data_key: key, data_type: "text" });

test("sorting, search, filters and paging live in the URL, and the CSV follows them", async ({ admin: page, trowel }) => {
  trowel.import("Many", Array.from({ length: 30 }, (_, index) => ({ ...text(`key${index + 10}`), is_required: index % 10 === 0 })));
  await visit(page, "/manage/scrapers/actions/");
  await page.getByRole("link", { name: "Next page" }).click();
  await expect(page.getByText("26–30 of 30")).toBeVisible();
  await page.getByRole("link", { name: "Key", exact: true }).click();
  await expect(page).toHaveURL(/\?sort=data_key$/);
  await page.getByRole("link", { name: "Key", exact: true }).click();
  await page.getByLabel("Filter by Required").selectOption("Yes");
  await expect(column(page, "data_key")).toHaveText(["key30", "key20", "key10"]);
  await page.getByLabel("Search actions").pressSequentially("KEY2");
  await expect(page).toHaveURL(/\?is_required=1&q=KEY2&sort=-data_key$/);

  await page.reload();
  await hydrated(page);
  await expect(column(page, "data_key")).toHaveText(["key20"]);
  await expect(page.getByLabel("Search actions")).toHaveValue("KEY2");
  const downloading = page.waitForEvent("download");
  await page.getByRole("link", { name: "CSV" }).click();
  expect(readFileSync(await (await downloading).path(), "utf8").trim().split("\n")).toHaveLength(2);

  await page.getByLabel("Filter by Selector").fill("nothing");
  await page.getByRole("link", { name: "Clear them" }).click();
  await expect(page.getByText("1–25 of 30")).toBeVisible();
  await expect(page.getByLabel("Filter by Selector")).toHaveValue("");
});

test("a cell is edited in place, and a refusal keeps the text", async ({ admin: page, trowel, expectedErrors }) => {
  expectedErrors.push(/422/);
  trowel.import("One", []);
  trowel.import("Two", []);
  await visit(page, "/manage/scrapers/");
  await button(page, "two").click();
  const input = page.getByRole("textbox", { name: "Ident", exact: true });
  await input.fill("one");
  await input.press("Enter");
  await expect(input).toHaveAccessibleDescription("Another scraper has the ident “one”");
  await expect(input).toHaveValue("one");
  await input.fill("second");
  await input.press("Enter");
  await expect(button(page, "second")).toBeFocused();
  await expect(column(page, "publication")).toHaveText(["Published", "Unpublished changes"]);

  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("Enter");
  await input.fill("dropped");
  await input.press("Escape");
  await expect(column(page, "ident")).toHaveText(["one", "second"]);
});

test("rows are duplicated, shown, and disabled, enabled and removed in bulk", async ({ admin: page, trowel }) => {
  trowel.import("One", [text("a")]);
  await visit(page, "/manage/scrapers/");
  await button(page, "Duplicate One").click();
  await expect(column(page, "name")).toHaveText(["One", "One 2"]);
  expect(trowel.outline("one-2")).toBe("a");
  await button(page, "Details of One 2").click();
  await expect(page.getByRole("dialog")).toContainText("Never published");
  await page.keyboard.press("Escape");
  await expect(button(page, "Details of One 2")).toBeFocused();

  await page.getByLabel("Select all rows").check();
  await button(page, "Disable").click();
  await expect(column(page, "status")).toHaveText(["Disabled", "Disabled"]);
  await page.getByLabel("Select One 2").uncheck();
  await button(page, "Enable").click();
  await expect(column(page, "status")).toHaveText(["Active", "Disabled"]);
  await button(page, "Remove").click();
  await confirm(page, "Remove");
  await expect(column(page, "name")).toHaveText(["One 2"]);
});

test("one drills down to an action's children, adds one, and publishes", async ({ admin: page, trowel, expectedErrors }) => {
  expectedErrors.push(/422/);
  trowel.import("Other", [text("elsewhere")]);
  trowel.import("One", [{ selector: "li", data_key: "list", data_type: "array", child: [text("a")] }]);
  await visit(page, "/manage/scrapers/");
  await column(page, "actions").getByRole("link", { name: "2" }).click();
  await expect(column(page, "data_key")).toHaveText(["list"]);
  await column(page, "children").getByRole("link").click();
  await expect(column(page, "data_key")).toHaveText(["a"]);

  await button(page, "New action").click();
  await dialogField(page, "Selector").fill("b:frist");
  await dialogField(page, "Key").fill("b");
  await button(page, "Create").click();
  await expect(dialogField(page, "Selector")).toHaveAccessibleDescription("Unknown pseudo-class “:frist”, at character 2");
  await dialogField(page, "Selector").fill("b:first");
  await confirm(page, "Create");
  expect(trowel.outline("one")).toBe("list(a b)");
  await expect(page.getByText("Unpublished changes since version 1")).toBeVisible();
  await publish(page);
  await expect(column(page, "publication")).toHaveText(["Published", "Published"]);

  await page.getByRole("navigation", { name: "Place in the tree" }).getByRole("link", { name: "One" }).click();
  await button(page, "Edit list").click();
  await dialogField(page, "Parent").selectOption("3");
  await button(page, "Save").click();
  await expect(dialogField(page, "Parent")).toHaveAccessibleDescription(/that would be a cycle/);
});
