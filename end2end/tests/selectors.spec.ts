import { createRequire } from "node:module";

import type { Page } from "@playwright/test";

import { expect, test } from "../support/fixtures.js";
import { Random } from "../support/random.js";
import type { Trowel } from "../support/trowel.js";

const PAGES = Number(process.env.TROWEL_RANDOM_PAGES ?? 12);
const SELECTORS = 250;
const JQUERY = createRequire(import.meta.url).resolve("jquery");

/** A selector, and the CSS selector for the scope that it searches. An empty scope is the page. */
type Case = [scope: string, selector: string];
type Found = (string | null)[];

/** Applies many random selectors to many random pages, in Trowel and in the browser. */
async function compare(page: Page, binary: Trowel, selectorType: "css" | "xpath", inBrowser: (cases: Case[]) => Found[]) {
  let withMatches = 0;
  for (let seed = 1; seed <= PAGES; seed++) {
    const random = new Random(seed * 7919);
    // The browser needs minutes for nested XPath axes on a larger page.
    const html = random.page(selectorType === "css" ? 4 : 2);
    const cases = Array.from({ length: SELECTORS }, (): Case => [random.pick("||div:first|span:last|div|.a"), random[selectorType]()]);
    const read = [{ data_type: "text" }, { data_type: "attr", data_attribute: "n" }];
    const actions = cases.map(([scope, selector], index) => {
      const action = { selector_type: selectorType, selector };
      const first = { ...action, data_key: `${index} first`, data_type: "attr", data_attribute: "n" };
      const items = read.map((reading, key) => ({ ...reading, data_key: String(key) }));
      return { selector: scope, child: [{ ...action, data_key: String(index), data_type: "array", child: items }, first] };
    });
    const line = binary.run(["extract", binary.write("rules.json", actions), "-"], html);
    const { data } = JSON.parse(line) as { data: Record<string, Record<string, string | null>[] | undefined> };

    await page.goto(`data:text/html;charset=utf-8,${encodeURIComponent(html)}`);
    await page.addScriptTag({ path: JQUERY }).then((script) => script.evaluate((element) => (element as Element).remove()));
    const expected = await page.evaluate(inBrowser, cases);
    const differences = cases.flatMap((found, index) => {
      const items = data[index] ?? [];
      const ours = items.map((item) => item[1] ?? item[0]);
      const agrees = JSON.stringify(ours) === JSON.stringify(expected[index]) && (data[`${index} first`] ?? null) === (items[0]?.[1] ?? null);
      withMatches += Math.min(ours.length, 1);
      return agrees ? [] : [`in “${found[0]}”, ${found[1]} gave ${JSON.stringify(ours)}, not ${JSON.stringify(expected[index])}`];
    });
    expect(differences, `seed ${seed}`).toEqual([]);
  }
  expect(withMatches).toBeGreaterThan((PAGES * SELECTORS) / 5);
}

test("random CSS selectors find what jQuery finds", async ({ page, binary }) => {
  await compare(page, binary, "css", (cases) =>
    cases.map(([scope, selector]) => {
      const within: JQuery<Node> = scope ? $(document).find(scope) : $(document);
      const found = within.find(selector).toArray();
      // jQuery forgets to sort a list of selectors when only one of them has matches.
      const isList = [1, 2, 3].reduce((outer) => outer.replace(/\([^()]*\)/g, ""), selector).includes(",");
      return (isList ? $.uniqueSort(found) : found).map((element) => element.getAttribute("n"));
    }),
  );
});

test("random XPath expressions give what document.evaluate gives", async ({ page, binary }) => {
  await compare(page, binary, "xpath", (cases) => {
    const evaluate = (context: Node, path: string): Node[] => {
      const result = document.evaluate(path, context, null, XPathResult.ANY_TYPE);
      if (result.resultType === XPathResult.NUMBER_TYPE) return [new Text(String(result.numberValue))];
      if (result.resultType === XPathResult.STRING_TYPE) return [new Text(result.stringValue)];
      if (result.resultType === XPathResult.BOOLEAN_TYPE) return [new Text(String(result.booleanValue))];
      const nodes = document.evaluate(path, context, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
      return Array.from({ length: nodes.snapshotLength }, (_, index) => nodes.snapshotItem(index) as Node);
    };
    const name = (node: Node) => (node instanceof Element ? node.getAttribute("n") : (node.textContent?.trim() ?? null));
    return cases.map(([scope, path]) => {
      const contexts: Node[] = scope ? $(scope).toArray() : [document];
      return [...new Set(contexts.flatMap((context) => evaluate(context, path)))].map(name);
    });
  });
});
