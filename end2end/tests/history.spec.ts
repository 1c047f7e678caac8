import { Editor } from "../support/editor.js";
import { button, confirm, dialogField, expect, test, visit } from "../support/fixtures.js";

const text = (key: string, selector: string) => ({ selector, data_key: key, data_type: "text" });
const OLD = "<title>Oak desk</title><h1 class=name>Oak desk</h1><p class=cost>$120.00</p>";
const NEW = "<title>Brass lamp</title><h2>Brass lamp</h2><em class=price>$45.50</em>";

test.beforeEach(({ trowel }) => trowel.import("One", [text("name", ".name"), text("price", ".cost")]));

test("undo and redo take back one's own changes and leave another's", async ({ admin: page, trowel }) => {
  const editor = await Editor.open(page, 1);
  await editor.field("Key").fill("title");
  await editor.row("price").click();
  await button(page, "Remove (Delete)").click();
  await confirm(page, "Remove");
  await expect.poll(() => trowel.outline("one")).toBe("title");
  const theirs = { Add: { place: {}, action: { id: 0, order_index: 0, child: [], rule: { ...BLANK, data_key: "theirs" } } } };
  await page.request.post(`${trowel.origin}/api/save_edit`, { data: { id: 1, revision: 0, edit: theirs }, failOnStatusCode: true });

  await button(page, "Undo").click();
  await expect.poll(() => trowel.outline("one")).toBe("title theirs price");
  await page.keyboard.press("Control+z");
  await expect.poll(() => trowel.outline("one")).toBe("name theirs price");
  await expect(button(page, "Undo")).toBeDisabled();
  await button(page, "Redo").click();
  await expect.poll(() => trowel.outline("one")).toBe("title theirs price");
});

const BLANK = {
  ...{ action: "get", selector_type: "css", data_type: "text", modifiers: [], is_required: false },
  ...Object.fromEntries(["selector", "data_attribute", "data_regexp", "input", "container_name", "note"].map((key) => [key, ""])),
};

test("a pinned result guards publishing and the command line, and a version is restored", async ({ admin: page, trowel }) => {
  const editor = await Editor.open(page, 1, OLD);
  await button(page, "Pin as expected").click();
  await expect(button(page, "Pinned")).toBeVisible();
  const withSamples = trowel.run(["export", "one", "--samples"]);
  trowel.run(["import", "-", "--data", `${trowel.folder}/elsewhere`], withSamples);
  expect(trowel.run(["test", "one", "--data", `${trowel.folder}/elsewhere`])).toContain("1 passed, 0 failed");

  await editor.field("Selector").fill("p");
  await expect(button(page, "1 sample affected")).toBeVisible();
  await button(page, "Publish").click();
  await expect(page.getByRole("dialog")).toContainText("name: “Oak desk” → “$120.00”");
  expect(trowel.run(["test", "one"], "", [1])).toContain("FAIL Pasted page 1");
  await dialogField(page, "Note (optional)").fill("On purpose");
  await confirm(page, "Publish anyway");

  await button(page, "Versions").click();
  await expect(page.locator(".entry").first()).toContainText(/Version 2admin.*On purposeChanged name, selector: “.name” → “p”/);
  await confirm(page, "Restore version 1");
  await expect(editor.field("Selector")).toHaveValue(".name");
  await expect(button(page, "No sample affected")).toBeVisible();
});

test("a redesigned page is repaired once a person accepts", async ({ admin: page, trowel }) => {
  const editor = await Editor.open(page, 1, OLD);
  await editor.paste(NEW);
  await button(page, "Repair").click();
  await expect(page.locator(".entry").first()).toContainText('Was.name"Oak desk"Proposedh2"Brass lamp"');
  expect(trowel.run(["export", "one"])).toContain(".cost");
  await confirm(page, "Accept");
  await editor.expectData({ name: "Brass lamp", price: "$45.50" });

  const rules = trowel.write("rules.json", [text("price", ".cost")]);
  expect(trowel.run(["repair", rules, trowel.write("old.html", OLD), trowel.write("new.html", NEW)])).toContain('"selector": ".price"');
});

test("the tree is edited as JSON", async ({ admin: page, trowel }) => {
  await Editor.open(page, 1);
  await button(page, "The tree as JSON").click();
  await dialogField(page, "Actions").fill('[{"selectr": 1}]');
  await button(page, "Apply").click();
  await expect(dialogField(page, "Actions")).toHaveAccessibleDescription(/unknown key “selectr”/);
  await dialogField(page, "Actions").fill(JSON.stringify([{ id: 2, ...text("price", ".cost") }, { id: 77, ...text("new", "b") }]));
  await confirm(page, "Apply");
  expect(trowel.outline("one")).toBe("price new");
  await button(page, "Undo").click();
  await expect(page.getByText("Published, version 1")).toBeVisible();
});

test("a removed scraper is restored beside one that took its name, and the audit list says who did what", async ({ admin: page, trowel }) => {
  await visit(page, "/manage/scrapers/");
  await button(page, "Remove One").click();
  await confirm(page, "Remove");
  trowel.import("One", []);
  await page.getByRole("link", { name: "Removed" }).click();
  await button(page, "Restore One").click();
  await expect(page.getByText("No removed scrapers")).toBeVisible();
  expect(trowel.outline("one-2")).toBe("name price");
  await page.getByRole("link", { name: "Audit" }).click();
  await page.getByLabel("Filter by Who").fill("admin");
  await expect(page.locator("tbody td[data-key=operation]")).toHaveText(["restore", "remove"]);
});
