// Times the editor in Chromium, from a keystroke to the frame in which the preview shows its result.
import { Editor } from "../support/editor.js";
import { expect, test } from "../support/fixtures.js";

const DEBOUNCE_MS = 30;
const KEYSTROKES = 60;

const field = (key: string, selector: string) => ({ selector, data_key: key, data_type: "clean_text" });
const item = (n: number) =>
  `<li class="item"><h3><a href="/items/${n}">Item number ${n}</a></h3><p class="about">A few words about item ${n}, as a shop would have them.</p>` +
  `<b class="price1">${n}.10</b> <b class="price2">${n}.20</b></li>`;
const PAGE = `<!DOCTYPE html><h1>List</h1><ul>${Array.from({ length: 5000 }, (_, n) => item(n)).join("")}</ul>`;

for (const size of [5, 500]) {
  test(`${size} actions`, async ({ admin: page, trowel, site }) => {
    const list = { selector: ".item", data_key: "items", data_type: "array", child: [field("price", ".price1"), field("name", "h3"), field("about", "p")] };
    trowel.import("One", [list, ...Array.from({ length: size - 4 }, (_, n) => field(`other${n}`, "h1"))]);
    const editor = await Editor.open(page, 1);
    await editor.download(site.serve("/", PAGE));
    await editor.row("price").click();
    await expect(page.getByText(/^Loading/)).toBeHidden();
    await expect(editor.row("price")).toContainText("0.10");

    const times: number[] = [];
    for (let stroke = 0; stroke < KEYSTROKES; stroke++) {
      const digit = stroke % 2 ? "1" : "2";
      await editor.field("Selector").press("End");
      await page.keyboard.press("Shift+ArrowLeft");
      const waiting = await page.evaluateHandle((value) => {
        let start = 0;
        addEventListener("keydown", (event) => (start = event.timeStamp), { once: true, capture: true });
        const shown = new Promise<number>((resolve) => {
          const observer = new MutationObserver(() => {
            if (document.querySelector("table[aria-label=items] tbody td:nth-child(2)")?.textContent !== value) return;
            observer.disconnect();
            requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
          });
          observer.observe(document.body, { subtree: true, childList: true, characterData: true });
        });
        return { shown };
      }, `0.${digit}0`);
      await page.keyboard.press(digit);
      times.push((await waiting.evaluate(({ shown }) => shown)) - DEBOUNCE_MS);
      await page.waitForTimeout(100);
    }
    times.sort((a, b) => a - b);
    const at = (share: number) => times[Math.floor(share * (times.length - 1))]?.toFixed(0);
    console.log(`${size} actions, 5,000 rows, ${(PAGE.length / 1e6).toFixed(1)} MB: median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms`);
  });
}
