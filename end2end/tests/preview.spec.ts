import { Editor } from "../support/editor.js";
import { button, confirm, dialogField, expect, test } from "../support/fixtures.js";

test.beforeEach(({ trowel }) => trowel.import("One", [{ selector: "h1", data_key: "title", data_type: "text" }]));

const SQUARE = '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40"/>';

test("a page has its styles and images, through the server, and does nothing", async ({ admin: page, site, trowel, expectedErrors }) => {
  // Playwright puts mouse listeners into any frame that it looks at, and the sandbox reports those.
  expectedErrors.push(/Blocked script execution/);
  site.serve("/main.css", '@import "more.css"; body { background: url(paper.svg) }', "text/css");
  site.serve("/more.css", "h1 { color: rgb(1, 2, 3) }", "text/css");
  site.serve("/paper.svg", SQUARE, "image/svg+xml");
  site.serve("/lazy.svg", SQUARE, "image/svg+xml");
  const run = "document.documentElement.dataset.ran = 1";
  const url = site.serve(
    "/",
    `<!DOCTYPE html><meta http-equiv="refresh" content="0; url=/refreshed"><link rel="stylesheet" href="main.css">
    <link rel="prefetch" href="/prefetched"><script>${run}</script><script src="/script.js"></script>
    <body onload="${run}"><h1>Title</h1><img id="lazy" src="data:," data-src="lazy.svg"><img src="/gone.png" onerror="${run}">
    <a href="javascript:${run}">script</a> <a href="/linked" ping="/pinged">link</a>
    <form action="/sent"><button>Send</button></form><iframe src="/framed"></iframe><object data="/object"></object>
    <svg onload="${run}"><script>${run}</script></svg><video src="/film" autoplay></video>`,
  );
  const asked: string[] = [];
  page.on("request", (request) => asked.push(request.url()));
  const editor = await Editor.open(page, 1);
  await editor.download(url);

  await expect(editor.frame.locator("h1[data-trowel-match]")).toHaveCSS("color", "rgb(1, 2, 3)");
  await expect(editor.frame.locator("#lazy")).toHaveCSS("width", "40px");
  await expect(editor.frame.locator("script, [onload], [onerror]")).toHaveCount(0);
  for (const name of ["script", "link", "Send"]) await editor.frame.getByText(name, { exact: true }).click();
  await expect(editor.frame.locator("html:not([data-ran]) h1")).toBeVisible();
  await expect.poll(() => site.requests.map(({ path }) => path).sort())
    .toEqual(["/", "/gone.png", "/lazy.svg", "/main.css", "/more.css", "/paper.svg"]);
  expect(site.requests.filter(({ isTrowel }) => !isTrowel)).toEqual([]);
  expect(asked.filter((address) => !address.startsWith(trowel.origin))).toEqual([]);
});

test("a late answer does not replace a newer one", async ({ admin: page }) => {
  const editor = await Editor.open(page, 1, "<h1>one</h1><h2>two</h2><h3>three</h3>");
  let release = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  const isSlow = (body: string | null) => body?.includes('"h2"') ?? false;
  await page.route("**/api/run_preview", async (route) => {
    if (isSlow(route.request().postData())) await released;
    await route.continue();
  });
  const sent = page.waitForRequest((request) => request.url().endsWith("run_preview") && isSlow(request.postData()));
  await editor.field("Selector").fill("h2");
  const slow = await sent;
  await editor.field("Selector").fill("h3");
  await editor.expectData({ title: "three" });
  release();
  await (await slow.response())?.finished();
  await page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 200)));
  expect(await editor.result.locator("pre").textContent()).toContain("three");
  await expect(editor.frame.locator("[data-trowel-match]")).toHaveText("three");
});

test("a sample that cannot be had says why, and the dialog keeps what was typed", async ({ admin: page, site, trowel, expectedErrors }) => {
  expectedErrors.push(/422/);
  const editor = await Editor.open(page, 1);
  await button(page, "Add a sample").click();
  await dialogField(page, "Address").fill(`${site.origin}/missing`);
  await button(page, "Add").click();
  await expect(dialogField(page, "Address")).toHaveAccessibleDescription("The site answered 404 Not Found");
  await expect(dialogField(page, "Address")).toHaveValue(`${site.origin}/missing`);

  await page.getByRole("radio", { name: "Upload" }).check();
  await dialogField(page, "File").setInputFiles(trowel.write("huge.html", "x".repeat(21 << 20)));
  await button(page, "Add").click();
  await expect(dialogField(page, "File")).toHaveAccessibleDescription("The page is larger than 20 MB");
  await dialogField(page, "File").setInputFiles(trowel.write("large.html", `<h1>Large</h1><!--${"x".repeat(19 << 20)}-->`));
  await confirm(page, "Add");
  await editor.expectData({ title: "Large" });

  await button(page, "Remove this sample").click();
  await confirm(page, "Remove");
  await expect(page.getByText("No sample page yet")).toBeVisible();
});

test("a list of 5,000 items is counted in full and shown in part", async ({ admin: page, site }) => {
  const editor = await Editor.open(page, 1);
  await editor.download(site.serve("/", Array.from({ length: 5000 }, (_, index) => `<li>item ${index}`).join("")));
  await editor.add("list", "items", "li");
  await expect(editor.row("items").locator(".count")).toHaveText("5000");
  const rows = editor.result.getByRole("table", { name: "items" }).locator("tbody tr");
  await expect(rows).toHaveCount(50);
  await button(page, "Show more").click();
  await expect(rows).toHaveCount(500);
});
