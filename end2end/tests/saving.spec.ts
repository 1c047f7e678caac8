import { Editor } from "../support/editor.js";
import { PASSWORD, button, confirm, dialogField, expect, test } from "../support/fixtures.js";

test.beforeEach(({ trowel }) => trowel.import("One", [{ selector: "h1", data_key: "title", data_type: "text" }]));

test("two tabs change one action: other fields merge, and the same field asks", async ({ admin: page, trowel, expectedErrors }) => {
  expectedErrors.push(/409/);
  const mine = await Editor.open(page, 1);
  const other = await page.context().newPage();
  await other.goto(page.url());
  const theirs = await Editor.open(other, 1);
  await theirs.field("Selector").fill("h2");
  await theirs.saved();

  await mine.field("Selector").fill("h3");
  await mine.field("Key").fill("heading");
  await expect(mine.field("Selector")).toHaveAccessibleDescription(/changed this to “h2”/);
  await expect(mine.field("Selector")).toHaveValue("h3");
  await expect.poll(() => trowel.outline("one")).toBe("heading");
  expect(trowel.run(["export", "one"])).toContain('"h2"');
  await button(page, "Keep mine").click();
  await mine.saved();
  expect(trowel.run(["export", "one"])).toContain('"h3"');
});

test("an action that another tab removed comes back with what was typed", async ({ admin: page, trowel, expectedErrors }) => {
  expectedErrors.push(/404/);
  const editor = await Editor.open(page, 1);
  trowel.run(["import", "-", "--name", "One", "--replace"], "[]");
  await editor.field("Key").fill("heading");
  await expect.poll(() => trowel.outline("one")).toBe("heading");
  await expect(editor.field("Key")).toHaveValue("heading");
});

test("typing survives the end of the login", async ({ admin: page, trowel, expectedErrors }) => {
  expectedErrors.push(/401/);
  const editor = await Editor.open(page, 1, "<h1>Hello</h1>");
  await expect(editor.row("title")).toContainText("Hello");
  await page.context().clearCookies();
  await editor.field("Key").fill("heading");
  await dialogField(page, "Password").fill(PASSWORD);
  await confirm(page, "Log in");
  await editor.saved();
  expect(trowel.outline("one")).toBe("heading");
  await editor.expectData({ heading: "Hello" });
});

test("typing survives a server that is killed, and is saved when it is back", async ({ admin: page, trowel, expectedErrors }) => {
  expectedErrors.push(/ERR_CONNECTION|ERR_EMPTY/);
  const editor = await Editor.open(page, 1, "<h1>Hello</h1>");
  await expect(editor.row("title")).toContainText("Hello");
  await trowel.kill();
  await editor.field("Key").fill("heading");
  await expect(page.locator(".save-state")).toHaveText("Not saved: Trowel's server cannot be reached");
  await trowel.start();
  await editor.saved();
  expect(trowel.outline("one")).toBe("heading");
  await editor.expectData({ heading: "Hello" });
});

test("typing is saved when the editor is left at once", async ({ admin: page, trowel }) => {
  const editor = await Editor.open(page, 1);
  await editor.field("Key").fill("heading");
  await page.getByRole("link", { name: "Users" }).click();
  await expect(button(page, "New user")).toBeVisible();
  await expect.poll(() => trowel.outline("one")).toBe("heading");
});

test("typing that is refused after the editor was left is told of, and waits there", async ({ admin: page, expectedErrors }) => {
  expectedErrors.push(/422/);
  const editor = await Editor.open(page, 1);
  await editor.field("Condition").selectOption("equal to");
  await editor.field("Number of matches").fill("two");
  await page.getByRole("link", { name: "Scrapers", exact: true }).first().click();
  await expect(page.getByText("A change to “One” is not saved")).toBeVisible();
  await page.getByRole("link", { name: "One", exact: true }).click();
  await expect(editor.field("Number of matches")).toHaveValue("two");
  await button(page, "Export").click();
  await expect(page.getByText("Settle it first")).toBeVisible();
  await editor.field("Condition").selectOption("Always run");
  await editor.saved();
});

test("on a slow connection, keys typed after adding are the selector, and the table shows the last change", async ({ admin: page, trowel }) => {
  const editor = await Editor.open(page, 1);
  await page.route("**/api/save_edit", (route) => setTimeout(() => void route.continue(), 300));
  await editor.row("title").press("f");
  await page.keyboard.type("dl.field d", { delay: 60 });
  await expect(editor.field("Selector")).toHaveValue("dl.field d");
  await page.getByRole("link", { name: "Table" }).click();
  await expect(page.locator("tbody td[data-key=selector]")).toHaveText(["h1", "dl.field d"]);
  expect(trowel.outline("one")).toBe("title field");
});
