import { Editor } from "../support/editor.js";
import { button, confirm, dialogField, expect, publish, test } from "../support/fixtures.js";

// Playwright puts mouse listeners into any frame that it looks at, and the sandbox reports those.
test.beforeEach(({ expectedErrors }) => void expectedErrors.push(/Blocked script execution/));

const card = (name: string, price: string, classes = "") =>
  `<li class="css-1a2b3c card ${classes}"><h3><a href="/${name}">${name}</a></h3><p class="mt-2"><span class="price">$${price}</span></p></li>`;
const PAGE = `<!DOCTYPE html><h1>Teas</h1><ul>${card("Sencha", "4.50")}${card("Promo", "0.10", "advert")}${card("Assam", "3.20")}</ul>
  <div class="featured"><h3><a href="/Oolong">Oolong</a></h3><p><span class="price">$9.00</span></p></div>`;

test("from an address to a published list in four clicks, with no selector typed", async ({ admin: page, trowel }) => {
  await button(page, "New scraper").click();
  await dialogField(page, "Address of a page").fill("http://shop.trowel.test/");
  await confirm(page, "Create");
  await publish(page);
  await expect(page.getByText("Published, version 1")).toBeVisible();

  const rules = trowel.write("rules.json", trowel.run(["export", "shop-trowel-test", "--published"]));
  const { data } = JSON.parse(trowel.run(["extract", rules, "http://shop.trowel.test/page/2"])) as { data: { products: object[] } };
  expect(data.products).toHaveLength(6);
  const at = (path: string) => `http://shop.trowel.test/${path}`;
  expect(data.products[1]).toMatchObject({ title: "Stone urn", price: 1249, url: at("product/stone-urn"), image: at("images/stone-urn.svg") });
});

test("clicks add a field, make it a list, add more fields, and include and exclude items", async ({ admin: page, trowel }) => {
  trowel.import("One", []);
  const editor = await Editor.open(page, 1, PAGE);
  const inPage = (text: string) => editor.frame.getByText(text, { exact: true });
  await expect(page.getByText(/^Loading/)).toBeHidden();
  await inPage("$4.50").hover();
  await expect(editor.frame.locator("[data-trowel-hover]")).toHaveText("$4.50");
  await inPage("$4.50").click();
  await editor.expectData({ price: 4.5 });
  await button(page, "All 3 like it").click();
  await expect(editor.field("Selector")).toHaveValue(".card");

  await inPage("Assam").click();
  await expect(editor.field("Key")).toHaveValue("url");
  await page.keyboard.press("ArrowUp");
  await expect(editor.field("Selector")).toHaveValue("h3");
  const items = (...pairs: [number, string][]) => ({ items: pairs.map(([price, title]) => ({ price, title })) });
  await editor.expectData(items([4.5, "Sencha"], [0.1, "Promo"], [3.2, "Assam"]));

  await editor.row("items").click();
  await button(page, "Include or exclude items").click();
  await expect(editor.frame.locator("li[data-trowel-match]")).toHaveCount(3);
  await inPage("Promo").click();
  await expect(editor.field("Selector")).toHaveValue(".card:not(.advert)");
  await inPage("Oolong").click();
  await editor.expectData(items([4.5, "Sencha"], [3.2, "Assam"], [9, "Oolong"]));
});

test("a result cell shows its element, and an element its cell", async ({ admin: page, trowel }) => {
  trowel.import("One", [{ selector: "li", data_key: "teas", data_type: "array", child: [{ selector: ".price", data_key: "price", data_type: "text" }] }]);
  const editor = await Editor.open(page, 1, PAGE);
  await editor.result.getByRole("cell", { name: "$3.20" }).click();
  await expect(editor.frame.locator("[data-trowel-match]")).toHaveText("$3.20");
  await editor.frame.getByText("$0.10").click();
  await expect(editor.result.locator(".marked")).toHaveText("$0.10");
  expect(trowel.outline("one")).toBe("teas(price)");
});
