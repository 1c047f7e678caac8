import { Editor } from "../support/editor.js";
import { button, confirm, dialogField, expect, test } from "../support/fixtures.js";

const text = (key: string, selector = key) => ({ selector, data_key: key, data_type: "text" });
const TREE = [text("a"), { selector: "p", data_key: "list", data_type: "array", child: [text("b"), text("i")] }];
const PAGE = "<a>link</a><p><b>1,234</b><i>03/04/2026</i></p><p><b>7</b></p>";

test.beforeEach(({ trowel }) => trowel.import("One", TREE));

test("the tree is rearranged by keyboard alone", async ({ admin: page, trowel }) => {
  const editor = await Editor.open(page, 1);
  const after = async (key: string, outline: string, focused: string) => {
    await page.keyboard.press(key);
    await expect.poll(() => trowel.outline("one")).toBe(outline);
    await expect(editor.row(focused)).toBeFocused();
  };
  await editor.row("list").focus();
  await after("ArrowUp", "a list(b i)", "a");
  await after("Alt+ArrowDown", "list(b i) a", "a");
  await after("Alt+ArrowRight", "list(b i a)", "a");
  await after("Alt+ArrowUp", "list(b a i)", "a");
  await after("d", "list(b a a_2 i)", "a_2");
  await after("Alt+ArrowLeft", "list(b a i) a_2", "a_2");
  await page.keyboard.press("Delete");
  await expect(page.getByRole("dialog")).toBeVisible();
  await page.keyboard.press("Tab");
  await after("Enter", "list(b a i)", "list");
  await page.keyboard.press("ArrowLeft");
  await expect(editor.row("b")).toHaveCount(0);
});

test("dragging re-parents, and never into the action itself", async ({ admin: page, trowel }) => {
  const editor = await Editor.open(page, 1);
  await editor.row("list").dragTo(editor.row("b"));
  await editor.row("a").dragTo(editor.row("list"));
  await expect.poll(() => trowel.outline("one")).toBe("list(b i a)");
  await editor.row("b").dragTo(page.getByRole("treeitem", { name: "Whole page" }));
  await expect.poll(() => trowel.outline("one")).toBe("list(i a) b");
});

test("a subtree is copied to another scraper, and removed with or without its children", async ({ admin: page, trowel }) => {
  trowel.import("Two", [text("first")]);
  let editor = await Editor.open(page, 1);
  await button(page, "Copy to another scraper").click();
  await dialogField(page, "Scraper").selectOption("Two");
  await confirm(page, "Copy");
  expect(trowel.outline("two")).toBe("first list(b i)");

  await button(page, "Remove (Delete)").click();
  await confirm(page, "Remove");
  await expect.poll(() => trowel.outline("one")).toBe("a b i");
  await expect(page.getByText("Unpublished changes since version 1")).toBeVisible();

  editor = await Editor.open(page, 2);
  await editor.row("list").click();
  await button(page, "Remove (Delete)").click();
  await page.getByLabel("Remove them too").check();
  await confirm(page, "Remove");
  await expect.poll(() => trowel.outline("two")).toBe("first");
});

test("the form shows the fields that apply, and keeps the others", async ({ admin: page }) => {
  const editor = await Editor.open(page, 1, "<a title='Tip 1'>link</a>");
  await editor.row("a").click();
  await expect(editor.field("Attribute")).toHaveCount(0);
  await editor.field("Type").selectOption("Attribute");
  await expect(editor.field("Attribute")).toHaveAccessibleDescription("Name the attribute to read");
  await editor.field("Attribute").fill("title");
  await editor.field("Regexp").fill("\\d");
  await editor.field("Action").selectOption("Click");
  await expect(editor.field("Key")).toHaveCount(0);
  await editor.saved();

  await Editor.open(page, 1);
  await editor.row("Click").click();
  await editor.field("Action").selectOption("Get a value");
  await editor.expectData({ a: "1", list: [] });
});

test("a half-typed selector is kept, shown with its position, and not published", async ({ admin: page, expectedErrors }) => {
  expectedErrors.push(/422/);
  const editor = await Editor.open(page, 1, PAGE);
  await editor.row("a").click();
  await editor.field("Selector").fill("a[href");
  const message = "Expected “]” but found the end, at character 7";
  await expect(editor.field("Selector")).toHaveAccessibleDescription(message);
  await editor.saved();

  await Editor.open(page, 1);
  await expect(editor.row("a")).toContainText(message);
  await expect(editor.row("b")).toContainText("1,234");
  await button(page, "Publish").click();
  await expect(page.getByText(/^Not published/)).toBeVisible();
  await expect(editor.field("Selector")).toHaveValue("a[href");
  await editor.field("Selector").fill("a");
  await expect(page.getByText("Published, version 1")).toBeVisible();
});

test("each modifier shows its value, and an ambiguous one offers the readings", async ({ admin: page }) => {
  const editor = await Editor.open(page, 1, PAGE);
  await editor.row("b").click();
  await editor.modify("Number");
  await expect(editor.row("b")).toContainText("“1,234” can mean 1234 or 1.234");
  await button(page, "Read as 1234").click();
  await expect(page.locator(".trace")).toHaveText(['Read"1,234"', "Gives1234"]);

  await editor.row("i").click();
  await editor.modify("Date");
  await button(page, "Read as 2026-04-03").click();
  await editor.modify("Truncate");
  await editor.field("Length").fill("7");
  await editor.modify("Default");
  await editor.field("Value").fill("0");
  await expect(page.locator(".trace")).toHaveText(['Read"03/04/2026"', 'Gives"2026-04-03"', 'Gives"2026-04"', 'Gives"2026-04"']);
  await editor.expectData({ a: "link", list: [{ b: 1234, i: "2026-04" }, { b: 7, i: 0 }] });
});

test("XPath, regexp, JSONPath and JSON-LD selectors work from the form", async ({ admin: page }) => {
  const data = JSON.stringify({ "@type": "Book", name: "Soil" });
  const editor = await Editor.open(page, 1, `<a href="?id=42">link</a><script type="application/ld+json">${data}</script>`);
  await editor.row("a").click();
  const finds = async (type: string, selector: string, value: string) => {
    await editor.field("Selector type").selectOption(type);
    await editor.field("Selector").fill(selector);
    await expect(editor.row("a").locator(".tree-detail")).toHaveText(value);
  };
  await finds("XPath", "//a/@href", '"?id=42"');
  await finds("Regexp", "id=(\\d+)", '"42"');
  await editor.field("Type").selectOption("Object");
  await finds("JSON-LD", "Book", "{}");
  await editor.add("field", "name", "$.name");
  await editor.field("Selector type").selectOption("JSONPath");
  await editor.expectData({ a: { name: "Soil" }, list: [] });
});
