import type { Page } from "@playwright/test";

import { button, confirm, dialogField, expect, visit } from "./fixtures.js";

/** The editor's screen, as a user handles it. */
export class Editor {
  constructor(readonly page: Page) {}

  static async open(page: Page, scraper: number, html?: string) {
    await visit(page, `/manage/scrapers/${scraper}/editor`);
    const editor = new Editor(page);
    if (html) await editor.paste(html);
    return editor;
  }

  get frame() {
    return this.page.frameLocator("iframe");
  }

  get result() {
    return this.page.getByRole("region", { name: "Result" });
  }

  row(title: string) {
    return this.page.getByRole("treeitem").filter({ has: this.page.locator("b").getByText(title, { exact: true }) });
  }

  field(label: string) {
    return this.page.getByRole("region", { name: "Selected action" }).getByLabel(label, { exact: true });
  }

  async paste(html: string) {
    await button(this.page, "Add a sample").click();
    await this.page.getByRole("radio", { name: "Paste" }).check();
    await dialogField(this.page, "HTML").fill(html);
    await confirm(this.page, "Add");
  }

  async download(url: string) {
    await button(this.page, "Add a sample").click();
    await dialogField(this.page, "Address").fill(url);
    await confirm(this.page, "Add");
  }

  /** Adds an action where the selection is. */
  async add(kind: "field" | "list", key: string, selector: string) {
    const rows = await this.page.getByRole("treeitem").count();
    await button(this.page, `Add a ${kind}`).click();
    await expect(this.page.getByRole("treeitem")).toHaveCount(rows + 1);
    await expect(this.field("Selector")).toBeFocused();
    await this.field("Selector").fill(selector);
    await this.field("Key").fill(key);
  }

  async modify(name: string) {
    await button(this.page, "Add a modifier").click();
    await button(this.page, name).click();
  }

  async saved() {
    await expect(this.page.locator(".save-state")).toHaveText("Saved");
  }

  async expectData(data: object) {
    await this.result.getByRole("radio", { name: "JSON" }).check();
    // As text, so that the order of the keys counts too.
    await expect.poll(() => this.result.locator("pre").textContent()).toBe(JSON.stringify(data, null, 2));
  }
}
