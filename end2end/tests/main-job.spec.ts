import { Editor } from "../support/editor.js";
import { PASSWORD, button, confirm, dialogField, expect, hydrated, publish, test } from "../support/fixtures.js";

const SHELVES = `<!DOCTYPE html><title>Pantry</title><h1>Pantry</h1>
<section><h2>Teas</h2><ul>
  <li><a href="/sencha">Sencha</a> <i>4,50 €</i></li>
  <li><a href="/assam">Assam</a> <i>3,20 €</i></li></ul></section>
<section><h2>Jams</h2><ul><li><a href="/quince">Quince</a></li></ul></section>`;

test("an admin builds a scraper with a nested list, and the export gives the same data", async ({ page, trowel, site }) => {
  const url = site.serve("/pantry", SHELVES);
  await page.goto(trowel.setupLink);
  await hydrated(page);
  await page.getByLabel("Name").fill("admin");
  await page.getByLabel("Password").fill(PASSWORD);
  await button(page, "Create the admin").click();
  await expect(page.getByRole("link", { name: "Demo shop" })).toBeVisible();
  await hydrated(page);

  await button(page, "New scraper").click();
  await dialogField(page, "Name").fill("Pantry");
  await confirm(page, "Create");
  const editor = new Editor(page);
  await editor.download(url);
  await editor.add("list", "shelves", "section");
  await expect(editor.frame.locator("[data-trowel-match]")).toHaveCount(2);
  await editor.add("field", "shelf", "h2");
  await editor.add("list", "goods", "li");
  await editor.add("field", "name", "a");
  await editor.add("field", "price", "i");
  await editor.modify("Number");
  await editor.add("field", "link", "a");
  await editor.field("Type").selectOption("Address");
  await expect(editor.row("name")).toContainText('"Sencha"');
  await expect(editor.row("goods").locator(".count")).toHaveText("3");
  await expect(editor.result.getByRole("cell", { name: "Jams" })).toBeVisible();

  await editor.row("link").dragTo(editor.row("name"), { targetPosition: { x: 120, y: 3 } });
  await expect.poll(() => trowel.outline("pantry")).toBe("shelves(shelf goods(link name price))");
  await editor.saved();
  await page.reload();
  await hydrated(page);

  const good = (name: string, price: number | null) => ({ link: `${site.origin}/${name.toLowerCase()}`, name, price });
  const data = {
    shelves: [
      { shelf: "Teas", goods: [good("Sencha", 4.5), good("Assam", 3.2)] },
      { shelf: "Jams", goods: [good("Quince", null)] },
    ],
  };
  await editor.expectData(data);
  await expect(page.getByText("Never published")).toBeVisible();
  await publish(page);
  await expect(page.getByText("Published, version 1")).toBeVisible();

  const downloading = page.waitForEvent("download");
  await button(page, "Export").click();
  const download = await downloading;
  expect(download.suggestedFilename()).toBe("pantry.json");
  const extracted = trowel.run(["extract", await download.path(), "-", "--url", url], SHELVES);
  expect(JSON.parse(extracted)).toEqual({ page: "-", data, errors: {} });
});

test("a newcomer sees the demo shop's data with no network", async ({ admin: page }) => {
  await button(page, "Add the demo scraper").click();
  const editor = new Editor(page);
  await expect(editor.result.getByRole("row", { name: /Hand trowel 14\.5 true/ })).toBeVisible();
  await expect(editor.frame.locator("[data-trowel-match]")).toHaveCount(8);
  await page.getByLabel("Sample", { exact: true }).selectOption("shop.trowel.test/page/2");
  await expect(editor.result.getByRole("row", { name: /Stone urn 1249/ })).toBeVisible();
  await expect(editor.frame.locator("[data-trowel-match]")).toHaveCount(6);
  await editor.row("price").click();
  await expect(page).toHaveURL(/action=4&sample=2$/);
  await page.reload();
  await expect(editor.frame.locator(".price[data-trowel-match]")).toHaveCount(6);
  await page.goBack();
  await expect(button(page, "New scraper")).toBeVisible();
});

test("a file is imported in the browser, and a bad one says what is wrong", async ({ admin: page, trowel, expectedErrors }) => {
  expectedErrors.push(/422/);
  trowel.import("Taken", []);
  await button(page, "Import").click();
  const submit = page.getByRole("dialog").getByRole("button", { name: "Import" });
  await dialogField(page, "File").setInputFiles(trowel.write("bad.json", [{ selectr: "h1" }]));
  await submit.click();
  await expect(dialogField(page, "File")).toHaveAccessibleDescription(/\[0]\.selectr: unknown key .* “selector”/);

  await dialogField(page, "File").setInputFiles(trowel.write("taken.json", [{ data_key: "title", data_type: "text" }]));
  await submit.click();
  await expect(dialogField(page, "Ident")).toHaveAccessibleDescription("Another scraper has the ident “taken”");
  await dialogField(page, "Ident").fill("free");
  await confirm(page, "Import");
  await expect(new Editor(page).row("title")).toBeVisible();
  await expect(page.getByText("Published, version 1")).toBeVisible();
});
